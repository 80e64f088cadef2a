#include "engine/terrain/terrain_model.h"

namespace diorama {

namespace {

/// A chunk gives way to its children within so many of its widths. Above the square root of 2, neighbours
/// never differ by more than one level.
constexpr float kDetailReach = 1.5f;

/// An export or a bake of more gets a coarser level.
constexpr std::size_t kMostPlainChunks = 1024;

constexpr glm::mat4x3 kInPlace(1);

} // namespace

template <class Visit>
void TerrainModel::forEachChild(const Place& place, Visit visit) const {
    Raster::forEachPlace(place.chunk * 2, place.chunk * 2 + 1, [&](glm::ivec2 chunk) {
        if (place.level > 0 && exists({place.level - 1, chunk})) {
            visit(Place{place.level - 1, chunk});
        }
    });
}

template <class Stops, class Visit>
void TerrainModel::descend(const Place& place, const BoxTest& test, Stops stops, Visit visit) const {
    if (!test(boxOf(place))) {
        return;
    }
    if (place.level == 0 || stops(place)) {
        visit(place);
    } else {
        forEachChild(place, [&](const Place& child) { descend(child, test, stops, visit); });
    }
}

TerrainModel::TerrainModel(HeightField field, std::shared_ptr<const TerrainMaterial> material, float base,
                           const TerrainModel* earlier)
    : field_(std::move(field)), material_(std::move(material)), base_(base) {
    if (earlier != nullptr && earlier->field_.size == field_.size &&
        earlier->field_.cells() == field_.cells()) {
        levels_ = earlier->levels_;
        for (const auto raster : {&HeightField::heights, &HeightField::paint, &HeightField::holes}) {
            for (const glm::ivec2 tile : (field_.*raster).tilesDifferingFrom(earlier->field_.*raster)) {
                dropChunksAround(tile);
            }
        }
    }

    for (int level = 0; level == 0 || countAt(level - 1) != glm::ivec2(1); ++level) {
        levels_.resize(std::max<std::size_t>(levels_.size(), level + 1));
        levels_[level].resize(indexOf({level, countAt(level) - 1}) + 1);
        Raster::forEachPlace({0, 0}, countAt(level) - 1, [&](glm::ivec2 chunk) {
            if (std::shared_ptr<const Chunk>& own = levels_[level][indexOf({level, chunk})]; !own) {
                own = std::make_shared<const Chunk>(measured({level, chunk}));
            }
        });
    }
}

void TerrainModel::dropChunksAround(glm::ivec2 tile) {
    for (int level = 0; level < std::ssize(levels_); ++level) {
        // A chunk's normals reach one stride beyond its own samples.
        const int stride = 1 << level;
        const glm::ivec2 first = glm::max(tile * Raster::kTileSide - stride - 1, 0) / (kChunkCells * stride);
        const glm::ivec2 last =
            glm::min(((tile + 1) * Raster::kTileSide + stride) / (kChunkCells * stride), countAt(level) - 1);
        Raster::forEachPlace(first, last, [&](glm::ivec2 chunk) {
            levels_[level][indexOf({level, chunk})].reset();
        });
    }
}

TerrainModel::Chunk TerrainModel::measured(const Place& place) const {
    Chunk chunk{.lowest = UINT16_MAX, .isDrawnByChildren = place.level > 0};
    const auto widen = [&](float lowest, float highest) {
        chunk.lowest = std::min(chunk.lowest, lowest);
        chunk.highest = std::max(chunk.highest, highest);
    };

    forEachChild(place, [&](const Place& child) { widen(chunkAt(child).lowest, chunkAt(child).highest); });
    if (place.level == 0) {
        Raster::forEachPlace(place.first(), place.first() + kChunkCells, [&](glm::ivec2 sample) {
            const float height = field_.heights.at(sample);
            widen(height, height);
        });
    }
    return chunk;
}

Aabb TerrainModel::boxOf(glm::ivec2 first, int cells, float lowest, float highest) const {
    const glm::vec2 low = field_.placeOf(first);
    const glm::vec2 high = field_.placeOf(glm::min(first + cells, field_.cells()));
    return {{low.x, field_.metresOf(lowest), low.y}, {high.x, field_.metresOf(highest), high.y}};
}

Aabb TerrainModel::boxOf(const Place& place) const {
    return boxOf(place.first(), kChunkCells * place.stride(), chunkAt(place).lowest, chunkAt(place).highest);
}

void TerrainModel::forEachTriangle(const BoxTest& test, const TriangleVisitor& visit) const {
    descend(
        root(), test, [](const Place& /*place*/) { return false; },
        [&](const Place& place) { visitCells(place.first(), kChunkCells, chunkAt(place), test, visit); });
}

void TerrainModel::visitCells(glm::ivec2 first, int cells, const Chunk& chunk, const BoxTest& test,
                              const TriangleVisitor& visit) const {
    if (first.x >= field_.cells().x || first.y >= field_.cells().y ||
        !test(boxOf(first, cells, chunk.lowest, chunk.highest))) {
        return;
    }
    if (cells > 1) {
        Raster::forEachPlace({0, 0}, {1, 1}, [&](glm::ivec2 quarter) {
            visitCells(first + quarter * (cells / 2), cells / 2, chunk, test, visit);
        });
        return;
    }

    const glm::vec3 start = field_.pointAt(first);
    const glm::vec3 end = field_.pointAt(first + 1);
    for (const Triangle& triangle : {Triangle{start, field_.pointAt(first + glm::ivec2(0, 1)), end},
                                     Triangle{start, end, field_.pointAt(first + glm::ivec2(1, 0))}}) {
        if (!field_.isHole(first) && test(boundsOf(triangle))) {
            visit(triangle);
        }
    }
}

bool TerrainModel::needsDetail(const Place& place, const glm::vec3& eye) const {
    // With the heights of the whole terrain, which are the same for its neighbours.
    const int cells = kChunkCells * place.stride();
    const Aabb box = boxOf(place.first(), cells, chunkAt(root()).lowest, chunkAt(root()).highest);
    const float width = static_cast<float>(cells) * std::max(field_.cellSize().x, field_.cellSize().y);
    return glm::distance(glm::clamp(eye, box.min, box.max), eye) < kDetailReach * width;
}

void TerrainModel::forEachPart(const BoxTest& test, const std::optional<glm::vec3>& eye,
                               const PartVisitor& visit) const {
    if (!eye) {
        forEachPlainPart(test, visit);
        return;
    }

    const auto stops = [&](const Place& place) {
        const bool goesOn = needsDetail(place, *eye);
        chunkAt(place).isDrawnByChildren |= goesOn;
        return !goesOn;
    };
    descend(root(), test, stops, [&](const Place& place) {
        // What is far behind the eye would otherwise pile up. Two levels stay, for a second view or for
        // turning back.
        forEachChild(place, [&](const Place& child) {
            forEachChild(child, [&](const Place& below) { forgetPartsBelow(below); });
        });

        if (const Part& part = partFor(place, *eye); !part.geometry->indices.empty()) {
            visit(part, {&kInPlace, 1});
        }
    });
}

void TerrainModel::forgetPartsBelow(const Place& place) const {
    if (std::exchange(chunkAt(place).isDrawnByChildren, false)) {
        forEachChild(place, [&](const Place& child) {
            chunkAt(child).parts.clear();
            forgetPartsBelow(child);
        });
    }
}

const Part& TerrainModel::partFor(const Place& place, const glm::vec3& eye) const {
    const auto isCoarser = [&](glm::ivec2 side) {
        return exists({place.level, place.chunk + side}) &&
               !needsDetail({place.level + 1, (place.chunk + side) / 2}, eye);
    };
    const CoarseSides sides{isCoarser({-1, 0}), isCoarser({1, 0}), isCoarser({0, -1}), isCoarser({0, 1})};

    auto& parts = chunkAt(place).parts;
    auto known = std::ranges::find(parts, sides, &std::pair<CoarseSides, Part>::first);
    if (known == parts.end()) {
        known = parts.emplace(parts.end(), sides,
                              partOf(chunkGeometry(field_, place.first(), place.stride(), sides), nullptr));
    }

    // The layers may have changed since.
    known->second.material = material_->blended();
    return known->second;
}

void TerrainModel::forEachPlainPart(const BoxTest& test, const PartVisitor& visit) const {
    std::vector<Place> places;
    for (int level = 0; level == 0 || places.size() > kMostPlainChunks; ++level) {
        places.clear();
        descend(
            root(), test, [&](const Place& place) { return place.level == level; },
            [&](const Place& place) { places.push_back(place); });
    }

    const auto material =
        std::make_shared<const PbrMaterial>(PbrMaterial{.roughness = 0.9f, .name = "terrain"});
    for (const Place& place : places) {
        Geometry geometry = chunkGeometry(field_, place.first(), place.stride(), {});
        colorVertices(geometry, *material_, base_);
        if (!geometry.indices.empty()) {
            visit(partOf(std::move(geometry), material), {&kInPlace, 1});
        }
    }
}

Aabb TerrainModel::changeSince(const LargeModel& earlier) const {
    const auto* old = dynamic_cast<const TerrainModel*>(&earlier);
    Aabb box;
    if (old == nullptr || old->field_.size != field_.size || old->field_.cells() != field_.cells()) {
        box.add(earlier.bounds());
        box.add(bounds());
        return box;
    }

    for (const auto raster : {&HeightField::heights, &HeightField::holes}) {
        for (const glm::ivec2 tile : (field_.*raster).tilesDifferingFrom(old->field_.*raster)) {
            box.add(boxOf(tile * Raster::kTileSide - 1, Raster::kTileSide + 1, 0, UINT16_MAX));
        }
    }
    return box;
}

} // namespace diorama
