#include "engine/light_volume/bake/baker.h"

#include "engine/light_volume/bake/rooms.h"

#include <atomic>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace diorama {

namespace {

/// A probe keeps the layers that matter most to it.
constexpr std::size_t kMostLayersAtAProbe = 24;
constexpr float kFaintestLayer = 1e-6f;

/// Each texel takes the nearest of the rays round it, so it never sees past an edge.
DepthMap depthMapAt(const Tracer& tracer, const ProbeGrid& grid, const glm::vec3& place) {
    constexpr int kRaysAcross = 2 * DepthMap::kSide - 1;

    DepthMap map;
    map.depths.fill(UINT8_MAX);
    for (int y = 0; y < kRaysAcross; ++y) {
        for (int x = 0; x < kRaysAcross; ++x) {
            const glm::vec3 way =
                grid.axes * DepthMap::directionAt(glm::vec2(x, y) / float{DepthMap::kSide - 1} - 1.0f);
            const auto depth = static_cast<std::uint8_t>(tracer.distanceAlong(place, way, grid.reach()) /
                                                         grid.reach() * UINT8_MAX);

            for (const glm::ivec2 texel : {glm::ivec2(x, y), {x + 1, y}, {x, y + 1}, {x + 1, y + 1}}) {
                std::uint8_t& nearest = map.depths.at(texel.y / 2 * DepthMap::kSide + texel.x / 2);
                nearest = std::min(nearest, depth);
            }
        }
    }
    return map;
}

Probe surveyed(const Tracer& tracer, const ProbeGrid& grid, const glm::vec3& place) {
    constexpr int kRays = 256;

    int sky = 0;
    int backs = 0;
    int undrawn = 0;
    float nearest = std::numeric_limits<float>::infinity();
    for (int ray = 0; ray < kRays; ++ray) {
        const glm::vec3 way = spiralDirection(ray, kRays);
        if (const std::optional<Tracer::Hit> hit = tracer.cast(place, way)) {
            backs += hit->isBack ? 1 : 0;
            undrawn += hit->isBack && !hit->isDoubleSided ? 1 : 0;
            nearest = std::min(nearest, hit->distance);
        } else {
            ++sky;
        }
    }

    // One that lies on a surface would see both sides of it.
    if (undrawn > kRays * 6 / 10 || backs > kRays * 9 / 10 || nearest < 0.003f) {
        return {};
    }

    Probe probe{.place = Probe::Place::InOpen, .skyVisibility = static_cast<float>(sky) / kRays};
    if (nearest < 1.2f * grid.reach()) {
        probe.depthMap = depthMapAt(tracer, grid, place);
    } else {
        probe.depthMap.depths.fill(UINT8_MAX);
    }
    return probe;
}

class Baker {
public:
    explicit Baker(const BakeRequest& request)
        : request_(request), inputs_(request.inputs), tracer_(inputs_, request.stop),
          paths_(inputs_, tracer_), set_{request.earlier != nullptr ? 0 : inputs_.digest, inputs_.grid,
                                         std::vector<Probe>(inputs_.grid.size())},
          light_(inputs_.grid.size()) {}

    Result<ProbeSet> run() && {
        nameLayers();
        if (request_.earlier != nullptr) {
            takeEarlier(*request_.earlier);
        }
        trace();
        if (request_.stop.stop_requested()) {
            return failure("it was cancelled");
        }

        const ProbeLinks links(set_, tracer_);
        for (const int axis : {0, 1, 2, 0, 1, 2}) {
            smooth(links, axis);
        }
        fillLayers();
        addRooms(set_, tracer_, paths_, links);
        std::erase_if(set_.layers, [](const ProbeLayer& layer) { return layer.probes.empty(); });
        return std::move(set_);
    }

private:
    void nameLayers() {
        using Source = ProbeLayer::Source;
        set_.layers = {{Source::Sky}, {Source::Emission}};
        for (const BakeLight& light : inputs_.lights) {
            const bool isSun = light.lightSource.type == LightType::Directional;
            set_.layers.push_back({isSun ? Source::Sun : Source::Lamp, light.id, light.index,
                                   isSun ? light.direction : light.position});
        }
    }

    void takeEarlier(const ProbeSet& earlier) {
        set_.probes = earlier.probes;
        for (Probe& probe : set_.probes) {
            probe.room = 0;
        }

        const auto nameOf = [](const ProbeLayer& layer) {
            return std::tie(layer.source, layer.entity, layer.index);
        };
        for (const ProbeLayer& old : earlier.layers) {
            const auto layer = std::ranges::find(set_.layers, nameOf(old), nameOf);
            if (layer == set_.layers.end()) {
                continue;
            }

            for (std::size_t entry = 0; entry < old.probes.size(); ++entry) {
                light_[old.probes[entry]].layers.emplace_back(layer - set_.layers.begin(), old.light[entry]);
            }
        }
    }

    bool isWanted(std::size_t probe) const {
        const glm::vec3 place = set_.grid.positionOf(probe);
        return request_.earlier == nullptr || std::ranges::any_of(request_.regions, [&](const Aabb& box) {
                   return glm::clamp(place, box.min, box.max) == place;
               });
    }

    void trace() {
        std::vector<std::size_t> wanted;
        std::ranges::copy_if(std::views::iota(std::size_t{0}, light_.size()), std::back_inserter(wanted),
                             [&](std::size_t probe) { return isWanted(probe); });

        std::atomic<std::size_t> done = 0;
        tbb::parallel_for(std::size_t{0}, wanted.size(), [&](std::size_t turn) {
            if (request_.stop.stop_requested()) {
                return;
            }

            const std::size_t index = wanted[turn];
            const glm::vec3 place = set_.grid.positionOf(index);
            const Probe& probe = set_.probes[index] = surveyed(tracer_, set_.grid, place);
            light_[index] =
                probe.isValid() ? paths_.gather(place, probe.skyVisibility, index) : LayeredLight();
            request_.onProgress(static_cast<float>(++done) / static_cast<float>(wanted.size()));
        });
    }

    /// Draws each probe towards the two on either side of it, as far as noise can explain how they differ. An
    /// even slope stays as it is, and nothing crosses a wall.
    void smooth(const ProbeLinks& links, int axis) {
        const std::vector<LayeredLight> before = light_;
        tbb::parallel_for(std::size_t{0}, before.size(), [&](std::size_t probe) {
            const std::optional<std::size_t> behind = links.neighbour(probe, axis, false);
            const std::optional<std::size_t> ahead = links.neighbour(probe, axis, true);
            if (!behind || !ahead || before[probe].noise == 0) {
                return;
            }

            const float around =
                (paths_.luminanceOf(before[*behind]) + paths_.luminanceOf(before[*ahead])) / 2;
            const float surprise =
                std::abs(around - paths_.luminanceOf(before[probe])) / (2 * before[probe].noise);
            const float share = 0.25f / std::max(surprise * surprise, 1.0f);

            light_[probe].layers.clear();
            for (const auto& [other, weight] :
                 {std::pair(probe, 1 - 2 * share), {*behind, share}, {*ahead, share}}) {
                for (const auto& [layer, cube] : before[other].layers) {
                    light_[probe].of(layer).add(cube, glm::vec3(weight));
                }
            }
            keepBrightest(light_[probe]);
        });
    }

    /// The sky and what glows always stay.
    void keepBrightest(LayeredLight& light) const {
        std::ranges::sort(light.layers, std::greater(), [&](const auto& each) {
            const float brightness = luminanceOf(each.second.mean() * paths_.radiances()[each.first]);
            return std::tuple(each.first < kFirstLightLayer, brightness, each.first);
        });
        light.layers.resize(std::min(light.layers.size(), kMostLayersAtAProbe));
    }

    void fillLayers() {
        for (std::uint32_t probe = 0; probe < light_.size(); ++probe) {
            keepBrightest(light_[probe]);
            for (const auto& [layer, cube] : light_[probe].layers) {
                if (luminanceOf(cube.mean()) > kFaintestLayer) {
                    set_.layers[layer].probes.push_back(probe);
                    set_.layers[layer].light.push_back(cube);
                }
            }
        }
    }

    const BakeRequest& request_;
    const BakeInputs& inputs_;
    Tracer tracer_;
    LightPaths paths_;
    ProbeSet set_;
    std::vector<LayeredLight> light_;
};

} // namespace

Result<ProbeSet> bake(const BakeRequest& request) {
    try {
        tbb::task_arena arena(request.threads > 0 ? request.threads : tbb::task_arena::automatic);
        return arena.execute([&] { return Baker(request).run(); });
    } catch (const std::runtime_error& error) {
        return failure("{}", error.what());
    }
}

} // namespace diorama
