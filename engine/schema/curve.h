#pragma once

#include "engine/schema/color.h"
#include <vector>

namespace diorama {

/// A number that changes with time, in straight lines between its points. It is level beyond them.
struct Curve {
    struct Point {
        float time = 0;
        float value = 0;
    };

    /// In the order of their times.
    std::vector<Point> points{{0, 0}, {1, 1}};

    /// 0 if it has no points.
    float at(float time) const;
};

/// The same for a colour, which is mixed in sRGB.
struct Gradient {
    struct Stop {
        float time = 0;
        Color color;
    };

    std::vector<Stop> stops{{0, {{0, 0, 0, 1}}}, {1, {}}};

    /// White if it has no stops.
    Color at(float time) const;
};

} // namespace diorama
