#include "engine/schema/easing.h"

#include <algorithm>
#include <cmath>

namespace diorama {

namespace {

/// A fall, and then three hops of which each takes half as long as the last.
float bounced(float part) {
    float time = part * 2.75f;
    if (time < 1) {
        return time * time;
    }

    time -= 1;
    float half = 0.5f;
    for (int hop = 0; hop < 2 && time > 2 * half; ++hop) {
        time -= 2 * half;
        half /= 2;
    }
    return 1 - half * half + (time - half) * (time - half);
}

} // namespace

float eased(Ease ease, float part) {
    part = std::clamp(part, 0.0f, 1.0f);
    const float left = 1 - part;

    switch (ease) {
    case Ease::Linear:
        break;
    case Ease::In:
        return part * part;
    case Ease::Out:
        return 1 - left * left;
    case Ease::InOut:
        return part * part * (3 - 2 * part);
    case Ease::Back:
        return 1 - left * left * (2.7f * left - 1.7f);
    case Ease::Bounce:
        return bounced(part);
    case Ease::Hold:
        return std::floor(part);
    }
    return part;
}

} // namespace diorama
