#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Every policy, with its components and their fields, in Markdown.
std::string referencePage(const Schema& schema);

} // namespace diorama
