#pragma once

#include "editor/project/document_host.h"

namespace diorama {

// Each shows itself above the viewport while it has something to say.

/// While unsaved work is missing from its journal, as on a full disk.
QWidget* makeJournalBar(DocumentHost& host);

/// Offers to merge a scene properly in whose file git has left conflict markers.
QWidget* makeMarkersBar(DocumentHost& host);

/// Offers to set up the merge driver in a clone that lacks it.
QWidget* makeGitSetupBar(DocumentHost& host);

} // namespace diorama
