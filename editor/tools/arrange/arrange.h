#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

// The commands of the Entity menu that work on many things at once.

inline QString arrangeMenuTitle() {
    return QObject::tr("Arrang&e");
}

/// Array, Align, Distribute and Randomise.
void addLayoutCommands(EditorFeature& feature);
void addSettleCommand(EditorFeature& feature);

/// Replace and Batch Rename.
void addReplacingCommands(EditorFeature& feature);

/// Those that select what is alike.
void addSelectingCommands(EditorFeature& feature);

} // namespace diorama
