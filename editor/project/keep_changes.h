#pragma once

#include "editor/model/undoable_source.h"

class QWidget;

namespace diorama {

/// Asks which of the changes made during play to keep, and gives those as one that fits `scene`, which
/// `world` mirrors. Those that are about what only the running World had are shown, but cannot be kept.
/// Edits of files that are not kept are taken back. Nothing if the user would rather go on playing.
std::optional<Change> askWhatToKeep(QWidget& parent, const std::vector<MadeChange>& changes,
                                    const Scene& scene, const World& world);

} // namespace diorama
