#pragma once

#include <string>

namespace diorama {

/// A WAV file with a sine at half of full scale. With a `second` pitch, that takes over half-way.
std::string toneWav(double seconds, double hertz = 440, double second = 0);

} // namespace diorama
