#pragma once

#include "editor/model/current_source.h"

class QMainWindow;

namespace diorama {

/// Opens a list that searches every action in the window's menus, and every entity.
void showCommandPalette(QMainWindow& window, CurrentSource& source);

} // namespace diorama
