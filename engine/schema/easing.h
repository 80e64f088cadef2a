#pragma once

#include <array>
#include <cstdint>

namespace diorama {

/// How a value goes from one key to the next.
enum class Ease : std::uint8_t { Linear, In, Out, InOut, Back, Bounce, Hold };

inline constexpr std::array kEaseNames{"linear", "in", "out", "in_out", "back", "bounce", "hold"};

/// How far the value has come, at a `part` of the time from 0 to 1. `Back` overshoots.
float eased(Ease ease, float part);

} // namespace diorama
