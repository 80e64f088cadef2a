#pragma once

#include "editor/project/document_host.h"

namespace diorama {

struct RecoveryOptions {
    /// Whether to ask about each scene's unsaved work first.
    bool asks = true;

    /// For an editor script: it reopens no other tab, and if a scene is open, recovers only that one.
    bool isForScript = false;
};

/// Opens the tabs that crashed editors have left, with their unsaved work. The current scene, if one is open,
/// stays so.
void recoverWork(DocumentHost& host, QWidget& window, const RecoveryOptions& options = {});

} // namespace diorama
