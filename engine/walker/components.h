#pragma once

#include <cstdint>

namespace diorama {

enum class WalkerView : std::uint8_t { FirstPerson, ThirdPerson };

/// walkers.cpp describes each field.
struct PlayerWalker {
    WalkerView view = WalkerView::FirstPerson;
    float speed = 4;
    float run = 7;
    float jump = 4.5f;
    float sensitivity = 0.15f;
    float eye = 1.6f;
    float distance = 4;
};

} // namespace diorama
