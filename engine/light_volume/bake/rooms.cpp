#include "engine/light_volume/bake/rooms.h"

#include <oneapi/tbb/parallel_for.h>
#include <ranges>

namespace diorama {

namespace {

/// A wall that is further off might as well be the sky.
constexpr float kFurthestWall = 100;
constexpr float kUnclaimed = std::numeric_limits<float>::infinity();

/// Takes the roomiest place that no room has yet, and gives it the probes that it sees, again and again.
class RoomFinder {
public:
    RoomFinder(ProbeSet& set, const Tracer& tracer, const ProbeLinks& links)
        : set_(set), tracer_(tracer), links_(links), distances_(set.probes.size(), kUnclaimed),
          roominess_(set.probes.size()) {
        tbb::parallel_for(std::size_t{0}, set.probes.size(),
                          [&](std::size_t probe) { roominess_[probe] = roominessAt(probe); });
    }

    /// Gives the probe in the middle of each room.
    std::vector<std::size_t> find() {
        std::vector<std::size_t> centres;
        while (centres.size() < RoomPanorama::kMostInASet) {
            const std::size_t best = std::ranges::max_element(roominess_) - roominess_.begin();
            if (roominess_[best] <= 0 && !centres.empty()) {
                break;
            }
            claim(best, static_cast<std::uint8_t>(centres.size()));
            centres.push_back(best);
        }

        while (spread()) {
        }
        return centres;
    }

private:
    /// It is greatest in the middle of a room. The open air comes last, since the sky is mirrored without its
    /// help.
    float roominessAt(std::size_t probe) const {
        constexpr int kRays = 32;
        const glm::ivec3 cell = set_.grid.cellOf(probe);
        if (!set_.probes[probe].isValid() || cell != glm::clamp(cell, glm::ivec3(1), set_.grid.count - 2)) {
            return 0;
        }

        float crowding = 0;
        for (int ray = 0; ray < kRays; ++ray) {
            const glm::vec3 way = spiralDirection(ray, kRays);
            crowding += 1 / std::max(tracer_.distanceAlong(set_.grid.positionOf(probe), way, 4), 0.01f);
        }
        return (1.05f - set_.probes[probe].skyVisibility) / crowding;
    }

    void claim(std::size_t centre, std::uint8_t room) {
        const glm::vec3 from = set_.grid.positionOf(centre);
        tbb::parallel_for(std::size_t{0}, set_.probes.size(), [&](std::size_t probe) {
            const glm::vec3 to = set_.grid.positionOf(probe);
            if (set_.probes[probe].isValid() && glm::distance(from, to) < distances_[probe] &&
                !tracer_.isBlocked(from, to)) {
                take(probe, room, glm::distance(from, to));
            }
        });

        // What a pillar hides is still part of the room.
        spread();
        spread();
    }

    /// Gives each unclaimed probe the room of a neighbour. False if there was none to give.
    bool spread() {
        const std::vector<float> before = distances_;
        for (std::size_t probe = 0; probe < before.size(); ++probe) {
            for (int side = 0; side < 6 && distances_[probe] == kUnclaimed; ++side) {
                if (const auto other = links_.neighbour(probe, side / 2, side % 2 == 0);
                    other && before[*other] != kUnclaimed) {
                    take(probe, set_.probes[*other].room, before[*other] + set_.grid.reach());
                }
            }
        }
        return distances_ != before;
    }

    void take(std::size_t probe, std::uint8_t room, float distance) {
        set_.probes[probe].room = room;
        distances_[probe] = distance;
        roominess_[probe] = 0;
    }

    ProbeSet& set_;
    const Tracer& tracer_;
    const ProbeLinks& links_;

    /// From each probe to the middle of its room.
    std::vector<float> distances_;
    std::vector<float> roominess_;
};

/// Where most of what lies roughly along one axis is. Furniture is nearer than the wall, and a doorway
/// further.
float wallDistance(std::span<const glm::vec3> offsets, const glm::vec3& axis) {
    std::vector<float> distances;
    for (const glm::vec3& offset : offsets) {
        if (glm::dot(offset, axis) >= 0.9f * glm::length(offset)) {
            distances.push_back(glm::dot(offset, axis));
        }
    }

    const auto chosen = distances.begin() + std::ssize(distances) * 7 / 10;
    std::ranges::nth_element(distances, chosen);
    return *chosen;
}

/// The layers that give a probe most of its light.
std::vector<std::uint32_t> brightestLayers(const ProbeSet& set, std::size_t probe, const LightPaths& paths) {
    constexpr std::size_t kMostLayers = 12;

    std::vector<std::pair<float, std::uint32_t>> found;
    for (std::uint32_t index = 0; index < set.layers.size(); ++index) {
        const ProbeLayer& layer = set.layers[index];
        if (const auto entry = std::ranges::lower_bound(layer.probes, probe);
            entry != layer.probes.end() && *entry == probe) {
            found.emplace_back(paths.luminanceOf({{{index, layer.light[entry - layer.probes.begin()]}}}),
                               index);
        }
    }
    std::ranges::sort(found, std::greater());

    std::vector<std::uint32_t> layers;
    std::ranges::copy(found | std::views::take(kMostLayers) | std::views::values, std::back_inserter(layers));
    return layers;
}

/// Takes the pictures of one room.
class RoomCamera {
public:
    RoomCamera(const ProbeSet& set, std::size_t probe, const Tracer& tracer)
        : set_(set), probe_(probe), from_(set.grid.positionOf(probe)), hits_(RoomPanorama::kPixels) {
        tbb::parallel_for(std::size_t{0}, hits_.size(), [&](std::size_t pixel) {
            hits_[pixel] = tracer.cast(from_, set.grid.axes * directionThrough(pixel));
        });
    }

    RoomPanorama shape() const {
        RoomPanorama room{.centre = set_.grid.localOf(from_),
                          .skyVisibility = set_.probes[probe_].skyVisibility};
        std::vector<glm::vec3> offsets;
        for (std::size_t pixel = 0; pixel < hits_.size(); ++pixel) {
            const std::optional<Tracer::Hit>& hit = hits_[pixel];
            offsets.push_back(directionThrough(pixel) *
                              std::min(hit ? hit->distance : kFurthestWall, kFurthestWall));
            room.sky.push_back(hit ? 0 : 1);
        }

        for (int axis = 0; axis < 3; ++axis) {
            room.box.min[axis] = room.centre[axis] - wallDistance(offsets, -glm::mat3(1)[axis]);
            room.box.max[axis] = room.centre[axis] + wallDistance(offsets, glm::mat3(1)[axis]);
        }
        return room;
    }

    RoomLight photograph(std::uint32_t layer, const LightPaths& paths) const {
        std::vector<glm::vec3> radiances(set_.layers.size(), glm::vec3(0));
        radiances[layer] = glm::vec3(1);
        std::vector<AmbientCube> light;
        set_.sumLayers(radiances, light);

        RoomLight picture{static_cast<std::uint8_t>(set_.rooms.size()), light[probe_],
                          std::vector(hits_.size(), glm::vec3(0))};
        tbb::parallel_for(std::size_t{0}, hits_.size(), [&](std::size_t pixel) {
            if (const std::optional<Tracer::Hit>& hit = hits_[pixel]) {
                const glm::vec3 point =
                    LightPaths::departureOf(from_, set_.grid.axes * directionThrough(pixel), *hit);
                const glm::vec3 falling = paths.directLight(layer, point, hit->normal) +
                                          set_.lightAt(light, point, hit->normal, from_);
                picture.pixels[pixel] =
                    hit->albedo * falling + (layer == kEmissionLayer ? hit->emission : glm::vec3(0));
            }
        });
        return picture;
    }

private:
    static glm::vec3 directionThrough(std::size_t pixel) {
        return directionAt({pixel % RoomPanorama::kSize.x, pixel / RoomPanorama::kSize.x},
                           RoomPanorama::kSize);
    }

    const ProbeSet& set_;
    std::size_t probe_;
    glm::vec3 from_;
    std::vector<std::optional<Tracer::Hit>> hits_;
};

} // namespace

void addRooms(ProbeSet& set, const Tracer& tracer, const LightPaths& paths, const ProbeLinks& links) {
    for (const std::size_t centre : RoomFinder(set, tracer, links).find()) {
        const RoomCamera camera(set, centre, tracer);
        for (const std::uint32_t layer : brightestLayers(set, centre, paths)) {
            set.layers[layer].rooms.push_back(camera.photograph(layer, paths));
        }
        set.rooms.push_back(camera.shape());
    }
}

} // namespace diorama
