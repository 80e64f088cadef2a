#pragma once

#include "engine/render/lights.h"

namespace diorama {

/// The live probe sets of a World, lit by its lamps and its sky as they are now.
class ProbeLight {
public:
    struct Set {
        std::shared_ptr<const ProbeSet> probes;
        std::vector<glm::vec3> radiances;
        std::vector<AmbientCube> light;
        std::vector<RoomLight> rooms;
    };

    enum class Change : std::uint8_t { None, Light, Sets };

    /// `lights` are all the live ones.
    Change update(const World& world, std::span<const PlacedLight> lights);

    /// The finest first, within the limits of the renderer.
    std::span<const Set> sets() const { return sets_; }

private:
    bool chooseSets(const World& world);
    glm::vec3 radianceOf(const World& world, const ProbeLayer& layer) const;

    std::vector<Set> sets_;
    std::vector<std::shared_ptr<const ProbeSet>> wanted_;

    /// By entity and index.
    std::vector<PlacedLight> lights_;
};

} // namespace diorama
