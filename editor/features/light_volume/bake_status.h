#pragma once

#include "editor/model/current_source.h"

namespace diorama {

/// Bakes in the background, and shows how that is going, with a button to cancel or go on.
QWidget* makeBakeStatus(CurrentSource& source);

} // namespace diorama
