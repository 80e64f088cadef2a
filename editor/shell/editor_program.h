#pragma once

#include "engine/schema/schema.h"

namespace diorama {

struct EditorFeature;

/// The `diorama-editor` program. Returns its exit status.
int runEditor(const Schema& schema, int argc, char** argv);

/// The same, with tools, panels and more of your own.
int runEditor(const Schema& schema, const EditorFeature& feature, int argc, char** argv);

} // namespace diorama
