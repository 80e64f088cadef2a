#pragma once

#include <string>

class QKeyEvent;

namespace diorama {

/// The letter or digit that a US keyboard has in the place of a key, in lower case. NUL for any other key.
char placeOf(const QKeyEvent& event);

/// The name that a game gets for a key, which is the one that the player would give it.
std::string keyNameOf(const QKeyEvent& event);

} // namespace diorama
