#include "engine/light_volume/bake/probe_links.h"

namespace diorama {

ProbeLinks::ProbeLinks(const ProbeSet& set, const Tracer& tracer)
    : strides_{1, set.grid.indexOf({0, 1, 0}), set.grid.indexOf({0, 0, 1})},
      seesNext_(set.probes.size(), glm::bvec3(false)) {
    for (std::size_t probe = 0; probe < set.probes.size(); ++probe) {
        for (int axis = 0; axis < 3; ++axis) {
            const std::size_t next = probe + strides_.at(axis);
            seesNext_[probe][axis] = set.grid.cellOf(probe)[axis] + 1 < set.grid.count[axis] &&
                                     set.probes[probe].isValid() && set.probes[next].isValid() &&
                                     !tracer.isBlocked(set.grid.positionOf(probe), set.grid.positionOf(next));
        }
    }
}

std::optional<std::size_t> ProbeLinks::neighbour(std::size_t probe, int axis, bool forwards) const {
    const std::size_t stride = strides_.at(axis);
    if (forwards) {
        return seesNext_[probe][axis] ? std::optional(probe + stride) : std::nullopt;
    }
    return probe >= stride && seesNext_[probe - stride][axis] ? std::optional(probe - stride) : std::nullopt;
}

} // namespace diorama
