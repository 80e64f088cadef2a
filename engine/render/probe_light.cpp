#include "engine/render/probe_light.h"

#include "engine/render/environment.h"

namespace diorama {

namespace {

auto identityOf(const PlacedLight& light) {
    return std::pair(light.entity.index, light.index);
}

} // namespace

ProbeLight::Change ProbeLight::update(const World& world, std::span<const PlacedLight> lights) {
    Change change = chooseSets(world) ? Change::Sets : Change::None;
    if (sets_.empty()) {
        return change;
    }

    lights_.assign(lights.begin(), lights.end());
    std::ranges::sort(lights_, {}, identityOf);

    for (Set& set : sets_) {
        bool isStale = set.light.empty();
        set.radiances.resize(set.probes->layers.size());
        for (std::size_t layer = 0; layer < set.radiances.size(); ++layer) {
            const glm::vec3 radiance = radianceOf(world, set.probes->layers[layer]);
            isStale |= std::exchange(set.radiances[layer], radiance) != radiance;
        }

        if (isStale) {
            set.probes->sumLayers(set.radiances, set.light);
            set.probes->sumRooms(set.radiances, set.rooms);
            change = std::max(change, Change::Light);
        }
    }
    return change;
}

bool ProbeLight::chooseSets(const World& world) {
    wanted_.clear();
    if (auto* lights = world.system<Lights>()) {
        std::ranges::copy_if(lights->probeSets().records(), std::back_inserter(wanted_),
                             [](const auto& set) { return set != nullptr; });
    }
    std::ranges::sort(wanted_, {}, [](const auto& set) {
        return std::tuple(set->grid.reach(), set->probes.size(), set->digest);
    });

    std::size_t count = 0;
    std::size_t probes = 0;
    std::erase_if(wanted_, [&](const auto& set) {
        probes += set->probes.size();
        return ++count > kMostProbeSets || probes > kMostProbesDrawn;
    });

    if (std::ranges::equal(wanted_, sets_, {}, {}, &Set::probes)) {
        return false;
    }
    sets_.clear();
    for (const auto& set : wanted_) {
        sets_.push_back({set});
    }
    return true;
}

glm::vec3 ProbeLight::radianceOf(const World& world, const ProbeLayer& layer) const {
    if (layer.source == ProbeLayer::Source::Sky) {
        return atmosphereIn(world).meanLight() * atmosphereIn(world).ambient;
    }
    if (layer.source == ProbeLayer::Source::Emission) {
        return glm::vec3(1);
    }

    const Entity entity = world.find(layer.entity);
    const auto light =
        std::ranges::lower_bound(lights_, std::pair(entity.index, layer.index), {}, identityOf);
    if (light == lights_.end() || light->entity != entity || light->index != layer.index) {
        return glm::vec3(0);
    }

    // A sun that has set, or a torch that is carried off, does not go on lighting the room.
    const float gone = layer.source == ProbeLayer::Source::Sun
                           ? glm::smoothstep(0.2f, 0.8f, glm::distance(light->direction, layer.position))
                           : glm::smoothstep(0.5f, 3.0f, glm::distance(light->position, layer.position));
    return light->lightSource.radiance * (1 - gone);
}

} // namespace diorama
