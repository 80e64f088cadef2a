#pragma once

#include "editor/source/entity_source.h"

class QWidget;

namespace diorama {

/// Asks which of the changes made during play to keep, and gives their edits as they fit `scene`.
/// Those that are about what only the running World had are shown, but cannot be kept.
Edits askWhatToKeep(QWidget& parent, const std::vector<Change>& changes, const Scene& scene,
                    const Schema& schema);

} // namespace diorama
