#pragma once

#include "editor/shell/document_host.h"

namespace diorama {

/// Opens the unsaved work that crashed editors have left, each in its tab. With `asks`, it asks about each
/// first.
void recoverWork(DocumentHost& host, QWidget& window, bool asks);

} // namespace diorama
