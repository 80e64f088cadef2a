#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/project/document_host.h"

namespace diorama {

/// Edits the project's diorama.json in a form, as one undo step. What the form does not show stays as it is.
void editProjectSettings(QWidget& window, DocumentHost& host, const EditorFeature& features);

} // namespace diorama
