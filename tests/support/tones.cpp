#include "tests/support/tones.h"

#include "engine/sound/sound_file.h"

#include <cmath>
#include <numbers>

namespace diorama {

std::string toneWav(double seconds, double hertz, double second) {
    constexpr int kRate = 8000;
    std::vector<std::int16_t> samples;
    for (int frame = 0; frame < seconds * kRate; ++frame) {
        const double pitch = second > 0 && frame >= seconds * kRate / 2 ? second : hertz;
        samples.insert(
            samples.end(), 2,
            static_cast<std::int16_t>(16384 * std::sin(2 * std::numbers::pi * pitch * frame / kRate)));
    }
    return encodeWav(samples, kRate);
}

} // namespace diorama
