#pragma once

#include "editor/project/rewind/rewind.h"

namespace diorama {

/// The bar below the viewport. It shows only while a game plays.
QWidget* makeRewindBar(Rewind& rewind, CurrentSource& source);

} // namespace diorama
