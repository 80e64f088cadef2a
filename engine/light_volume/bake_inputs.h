#pragma once

#include "engine/light_volume/components.h"
#include "engine/render/lights.h"

#include <map>

namespace diorama {

/// Things that are further than this many metres from a volume take no part in its bake.
inline constexpr float kBakeMargin = 20;

struct BakeMesh {
    std::shared_ptr<const Geometry> geometry;
    std::shared_ptr<const PbrMaterial> material;
    glm::mat4 matrix{1};
    Aabb bounds;
    Entity entity;
    std::uint64_t digest = 0;
};

struct BakeLight : PlacedLight {
    std::string id;
    std::uint64_t digest = 0;
};

/// All that one volume is baked from. It owns that, so the World may change meanwhile.
struct BakeInputs {
    ProbeGrid grid;
    int samples = 0;
    Atmosphere atmosphere;

    /// Both are in the order of their digests, so a bake does not depend on how the World was built.
    std::vector<BakeMesh> meshes;
    std::vector<BakeLight> lights;

    /// Of the grid, the sky and the suns, which touch every probe; and of everything.
    std::uint64_t overallDigest = 0;
    std::uint64_t digest = 0;
};

/// Fails for one with too many probes, or none.
Result<ProbeGrid> gridOf(const LightVolume& volume, const glm::mat4& matrix);

/// It remembers the digests of assets, so reading again is quick.
class BakeInputReader {
public:
    /// Takes what is live and stands still.
    Result<BakeInputs> read(const World& world, Entity volume);

private:
    void addMeshes(const World& world, Entity entity, const Aabb& reach, std::vector<BakeMesh>& out);
    std::uint64_t digestOf(const BakeMesh& mesh);

    template <class Asset>
    std::uint64_t remembered(const std::shared_ptr<const Asset>& asset);

    std::map<std::weak_ptr<const void>, std::uint64_t, std::owner_less<>> digests_;
};

/// Boxes round the places where the light differs most between two states of one volume. It gives nothing if
/// the change touches all of it.
std::optional<std::vector<Aabb>> changedRegions(const BakeInputs& before, const BakeInputs& after);

} // namespace diorama
