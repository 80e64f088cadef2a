#include "engine/schema/curve.h"

#include <algorithm>

namespace diorama {
namespace {

template <class Key, class ValueOf>
auto interpolate(const std::vector<Key>& keys, float time, ValueOf valueOf) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin() || next == keys.end()) {
        return valueOf(next == keys.begin() ? keys.front() : keys.back());
    }

    const Key& last = *std::prev(next);
    return glm::mix(valueOf(last), valueOf(*next), (time - last.time) / (next->time - last.time));
}

} // namespace

float Curve::at(float time) const {
    return points.empty() ? 0 : interpolate(points, time, [](const Point& point) { return point.value; });
}

Color Gradient::at(float time) const {
    return stops.empty() ? Color()
                         : Color{interpolate(stops, time, [](const Stop& stop) { return stop.color.rgba; })};
}

} // namespace diorama
