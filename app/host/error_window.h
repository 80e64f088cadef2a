#pragma once

#include <string>

namespace diorama {

/// Shows a text in a window until that is closed, or a key is pressed. It does nothing if there can be no
/// window.
void showErrorWindow(const std::string& title, const std::string& text);

} // namespace diorama
