#include "engine/light_volume/bake_inputs.h"

#include "engine/physics/components.h"
#include "engine/render/environment.h"
#include "engine/render/meshes.h"

#include <zlib.h>

namespace diorama {

namespace {

constexpr std::size_t kMostBakedTriangles = 20'000'000;

/// Numbers are rounded first, so that the last bit of a matrix does not make a bake stale.
class Digest {
public:
    Digest& addBits(std::uint64_t bits) {
        value_ = (value_ ^ bits) * 0x9e3779b97f4a7c15;
        value_ = (value_ ^ (value_ >> 29)) * 0xbf58476d1ce4e5b9;
        value_ ^= value_ >> 32;
        return *this;
    }

    Digest& addBytes(std::span<const std::byte> bytes) {
        return addBits(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
    }

    /// The offset keeps round numbers away from where the rounding flips.
    Digest& add(float number) {
        return addBits(std::llround(std::clamp(double{number}, -1e12, 1e12) * 1024 + 0.137));
    }

    template <glm::length_t N>
    Digest& add(const glm::vec<N, float>& vector) {
        for (glm::length_t lane = 0; lane < N; ++lane) {
            add(vector[lane]);
        }
        return *this;
    }

    template <glm::length_t Columns, glm::length_t Rows>
    Digest& add(const glm::mat<Columns, Rows, float>& matrix) {
        for (glm::length_t column = 0; column < Columns; ++column) {
            add(matrix[column]);
        }
        return *this;
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

/// Sums do not depend on the order of the triangles.
std::uint64_t digestOfAsset(const Geometry& geometry) {
    std::uint64_t sum = 0;
    for (std::size_t first = 0; first + 2 < geometry.indices.size(); first += 3) {
        Digest triangle;
        for (const std::uint32_t index : std::span(geometry.indices).subspan(first, 3)) {
            const Vertex& vertex = geometry.vertices[index];
            triangle.add(vertex.position).add(vertex.uv).add(vertex.color);
        }
        sum += triangle.value();
    }
    return sum;
}

std::uint64_t digestOfAsset(const Image& image) {
    return Digest().addBits(image.width).addBytes(std::as_bytes(std::span(image.rgba))).value();
}

std::uint64_t digestOfLight(const BakeLight& light) {
    const LightSource& source = light.lightSource;
    Digest digest;
    digest.addBytes(std::as_bytes(std::span(light.id))).addBits(light.index).add(source.radiance);
    if (source.type != LightType::Point) {
        digest.add(light.direction).add(source.fullCone).add(source.edgeCone);
    }
    if (source.type != LightType::Directional) {
        digest.add(light.position).add(source.range);
    }
    return digest.value();
}

std::uint64_t overallDigestOf(const BakeInputs& inputs) {
    const ProbeGrid& grid = inputs.grid;
    Digest digest;
    digest.add(grid.axes).add(grid.origin).add(grid.step).add(glm::vec3(grid.count)).addBits(inputs.samples);

    digest.add(inputs.atmosphere.toSky).add(inputs.atmosphere.ambient);
    for (const glm::vec4& factor : inputs.atmosphere.irradiance) {
        digest.add(factor);
    }
    for (const BakeLight& light : inputs.lights) {
        if (light.lightSource.type == LightType::Directional) {
            digest.addBits(light.digest);
        }
    }
    return digest.value();
}

/// It would leave its shadow behind.
bool moves(const World& world, Entity entity) {
    const ComponentId body = world.schema().idOf<Rigidbody>();
    const ComponentId character = world.schema().idOf<CharacterController>();
    for (; entity; entity = world.parent(entity)) {
        if (world.live(entity, body) || world.live(entity, character)) {
            return true;
        }
    }
    return false;
}

/// Those that only one of two lists has.
template <class Item>
std::vector<Item> differing(const std::vector<Item>& before, const std::vector<Item>& after) {
    std::vector<Item> items;
    std::ranges::set_symmetric_difference(before, after, std::back_inserter(items), {}, &Item::digest,
                                          &Item::digest);
    return items;
}

} // namespace

Result<ProbeGrid> gridOf(const LightVolume& volume, const glm::mat4& matrix) {
    const glm::vec3 size =
        volume.size * glm::vec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    const glm::vec3 cells = glm::max(glm::ceil(size / volume.spacing - 1e-3f), 1.0f);

    // There is a probe in the middle of each cell, and one more layer all round.
    const double count = (cells.x + 2.0) * (cells.y + 2.0) * (cells.z + 2.0);
    if (!(count <= kMostProbesInASet)) {
        return failure(
            "it would have {:.0f} probes, and the limit is {}; raise the spacing, or use several volumes",
            count, kMostProbesInASet);
    }
    if (!std::isnormal(glm::determinant(matrix))) {
        return failure("its scale leaves it no room");
    }

    // Off the round numbers, where walls are.
    constexpr glm::vec3 kNudge(0.0213f, 0.0171f, 0.0237f);
    ProbeGrid grid{.axes = poseOf(matrix),
                   .step = glm::max(size / cells, volume.spacing / 2),
                   .count = glm::ivec3(cells) + 2};
    grid.origin =
        glm::vec3(matrix[3]) + grid.axes * (grid.step * (kNudge - glm::vec3(grid.count - 1) / 2.0f));
    return grid;
}

Result<BakeInputs> BakeInputReader::read(const World& world, Entity volume) {
    std::erase_if(digests_, [](const auto& each) { return each.first.expired(); });

    const LightVolume& settings = *world.get<LightVolume>(volume);
    const Result<ProbeGrid> grid = gridOf(settings, worldMatrixOf(world, volume));
    if (!grid) {
        return tl::unexpected(grid.error());
    }

    BakeInputs inputs{*grid, settings.samples, atmosphereIn(world)};
    const Aabb reach = grid->bounds().grown(glm::vec3(kBakeMargin));
    for (const Entity entity : world.system<SpatialIndex>()->overlapping(reach)) {
        addMeshes(world, entity, reach, inputs.meshes);
    }

    std::vector<PlacedLight> lights;
    listLiveLights(world, lights);
    for (const PlacedLight& light : lights) {
        if ((light.lightSource.type == LightType::Directional || reach.meets(light.reach())) &&
            !moves(world, light.entity)) {
            BakeLight& added = inputs.lights.emplace_back(BakeLight{light, world.id(light.entity)});
            added.digest = digestOfLight(added);
        }
    }

    std::ranges::sort(inputs.meshes, {}, &BakeMesh::digest);
    std::ranges::sort(inputs.lights, {}, &BakeLight::digest);
    inputs.overallDigest = overallDigestOf(inputs);

    Digest digest;
    std::size_t triangles = 0;
    for (const BakeMesh& mesh : inputs.meshes) {
        digest.addBits(mesh.digest);
        triangles += mesh.geometry->indices.size() / 3;
    }
    for (const BakeLight& light : inputs.lights) {
        digest.addBits(light.digest);
    }
    inputs.digest = digest.addBits(inputs.overallDigest).value();

    if (triangles > kMostBakedTriangles) {
        return failure("{} triangles lie in and around it, and the limit is {}; use several smaller volumes",
                       triangles, kMostBakedTriangles);
    }
    return inputs;
}

void BakeInputReader::addMeshes(const World& world, Entity entity, const Aabb& reach,
                                std::vector<BakeMesh>& out) {
    const auto* loaded = world.get<LoadedModel>(entity);
    const Meshes* meshes = world.system<Meshes>();
    if (loaded == nullptr || meshes->modelPoseOf(entity) != nullptr || moves(world, entity)) {
        return;
    }

    const Surface* surface = meshes->surfaceOf(entity);
    const glm::mat4 matrix = worldMatrixOf(world, entity);
    const std::shared_ptr<const Model> model =
        loaded->large
            ? std::make_shared<const Model>(flattened(
                  *loaded->large, [&](const Aabb& box) { return reach.meets(box.transformed(matrix)); }))
            : loaded->shown();

    for (const Part& part : model->parts) {
        const std::shared_ptr<const PbrMaterial>& own = part.materialIn(loaded->variant);
        BakeMesh mesh{part.geometry, surface != nullptr ? surface->over(own) : own, matrix * part.placement};
        if (part.geometry->topology == Topology::Triangles && mesh.material->transmission == 0) {
            mesh.bounds = part.bounds.transformed(mesh.matrix);
            mesh.entity = entity;
            mesh.digest = digestOf(mesh);
            out.push_back(std::move(mesh));
        }
    }
}

std::uint64_t BakeInputReader::digestOf(const BakeMesh& mesh) {
    const PbrMaterial& material = *mesh.material;
    Digest digest;
    digest.addBits(remembered(mesh.geometry)).add(mesh.matrix).add(material.color).add(material.emission);
    digest.add(material.alphaCutoff)
        .addBits(static_cast<int>(material.alphaMode))
        .addBits(material.doubleSided ? 1 : 0);

    for (const MapSlot slot : {kColorMap, kEmissionMap}) {
        if (const Texture& map = material.maps.at(slot); map.image) {
            digest.addBits(slot).addBits(remembered(map.image)).add(map.uvTransform);
        }
    }
    return digest.value();
}

template <class Asset>
std::uint64_t BakeInputReader::remembered(const std::shared_ptr<const Asset>& asset) {
    const auto [known, isNew] = digests_.try_emplace(asset);
    if (isNew) {
        known->second = digestOfAsset(*asset);
    }
    return known->second;
}

std::optional<std::vector<Aabb>> changedRegions(const BakeInputs& before, const BakeInputs& after) {
    constexpr std::size_t kMostRegions = 256;
    if (before.overallDigest != after.overallDigest || before.grid != after.grid) {
        return std::nullopt;
    }

    std::vector<Aabb> regions;
    for (const BakeMesh& mesh : differing(before.meshes, after.meshes)) {
        regions.push_back(mesh.bounds.grown(glm::vec3(2 * after.grid.reach())));
    }
    for (const BakeLight& light : differing(before.lights, after.lights)) {
        regions.push_back(light.reach());
    }
    return regions.size() <= kMostRegions ? std::optional(regions) : std::nullopt;
}

} // namespace diorama
