#pragma once

#include "engine/light_volume/bake/small_emitters.h"

namespace diorama {

/// The layers of a bake are these two, and then one for each of its lights.
inline constexpr std::uint32_t kSkyLayer = 0;
inline constexpr std::uint32_t kEmissionLayer = 1;
inline constexpr std::uint32_t kFirstLightLayer = 2;

/// The light at one probe, by layer.
struct LayeredLight {
    std::vector<std::pair<std::uint32_t, AmbientCube>> layers;

    /// The standard error of its mean luminance.
    float noise = 0;

    AmbientCube& of(std::uint32_t layer);
};

/// Follows light through the meshes of a bake, as if all were matt.
class LightPaths {
public:
    LightPaths(const BakeInputs& inputs, const Tracer& tracer);

    /// Of each layer, as the scene has them.
    std::span<const glm::vec3> radiances() const { return radiances_; }
    float luminanceOf(const LayeredLight& light) const;

    /// All that arrives at a place, other than straight from a lamp or a sun. Equal seeds give equal results.
    LayeredLight gather(const glm::vec3& place, float skyVisibility, std::uint64_t seed) const;

    /// How much of a layer's radiance shines straight onto a surface.
    float directLight(std::uint32_t layer, const glm::vec3& point, const glm::vec3& normal) const;

    /// Where rays leave a surface that one has met.
    static glm::vec3 departureOf(const glm::vec3& from, const glm::vec3& way, const Tracer::Hit& hit);

private:
    /// How much of a light's radiance would fall on a surface, if nothing were in the way.
    struct Beam {
        std::uint32_t light = 0;
        float strength = 0;
        glm::vec3 toLight{0};
        float metres = 0;
    };

    template <class Add>
    void follow(glm::vec3 from, glm::vec3 way, Random& random, Add add) const;

    Beam beamOf(std::uint32_t light, const glm::vec3& point, const glm::vec3& normal) const;
    Beam chooseLamp(const glm::vec3& point, const glm::vec3& normal, Random& random) const;
    bool arrives(const Beam& beam, const glm::vec3& point) const;

    void fillCells();
    static std::size_t cellAt(const glm::ivec3& cell);
    glm::ivec3 cellOf(const glm::vec3& point) const;

    const BakeInputs& inputs_;
    const Tracer& tracer_;
    SmallEmitters emitters_;
    std::vector<glm::vec3> radiances_;

    /// How much each layer matters. One that is dark now still does a little, since a game may turn it up.
    std::vector<glm::vec3> weights_;
    std::vector<std::uint32_t> suns_;

    /// The lamps that reach into each cell of a box round the volume.
    Aabb cellBounds_;
    std::vector<std::vector<std::uint32_t>> cells_;
};

} // namespace diorama
