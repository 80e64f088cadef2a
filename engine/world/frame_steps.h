#pragma once

namespace diorama {

/// The seconds of a frame that follows no clock.
inline constexpr double kUsualStep = 1.0 / 60;

/// For a frame that follows the clock. After a hitch, time slows down, so that nothing jumps.
inline constexpr double kLongestStep = 0.1;

} // namespace diorama
