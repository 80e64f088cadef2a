#pragma once

#include "engine/light_volume/bake/tracer.h"

namespace diorama {

/// Which neighbouring probes of a grid see each other.
class ProbeLinks {
public:
    ProbeLinks(const ProbeSet& set, const Tracer& tracer);

    /// The next probe along an axis, forwards or backwards, if it is seen.
    std::optional<std::size_t> neighbour(std::size_t probe, int axis, bool forwards) const;

private:
    std::array<std::size_t, 3> strides_;

    /// For each probe, whether it sees the next on each axis.
    std::vector<glm::bvec3> seesNext_;
};

} // namespace diorama
