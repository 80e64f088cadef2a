#pragma once

#include "editor/project/play_controls.h"

namespace diorama {

/// Asks for a recording, and plays it to its end in its own scene.
void openRecording(DocumentHost& host, PlayControls& play, QWidget& window);

/// Runs the project's tests on its saved files, in a dialog from which a failure can be opened at its frame.
void runProjectTests(DocumentHost& host, PlayControls& play, QWidget& window);

} // namespace diorama
