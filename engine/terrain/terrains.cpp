#include "engine/terrain/terrains.h"

#include "assets/parallel.h"
#include "engine/render/meshes.h"
#include "engine/spline/splines.h"

namespace diorama {

namespace {

constexpr int kUsualResolution = 257;

Raster unsculpted(const Raster* heightmap, glm::ivec2 size, float level) {
    if (heightmap != nullptr && heightmap->size() == size) {
        return *heightmap;
    }

    Raster raster(size, 1,
                  static_cast<std::uint16_t>(std::lround(std::clamp(level, 0.0f, 1.0f) * UINT16_MAX)));
    if (heightmap != nullptr) {
        const glm::vec2 scale = glm::vec2(heightmap->size() - 1) / glm::vec2(size - 1);
        Raster::forEachPlace({0, 0}, size - 1, [&](glm::ivec2 place) {
            raster.set(place, 0, heightmap->smoothAt(glm::vec2(place) * scale));
        });
    }
    return raster;
}

/// With the last point before it that is the same, and the first one after.
std::span<const glm::vec3> stretchDifferingFrom(std::span<const glm::vec3> points,
                                                std::span<const glm::vec3> other) {
    const std::ptrdiff_t head = std::ranges::mismatch(points, other).in1 - points.begin();
    points = points.subspan(std::max<std::ptrdiff_t>(head - 1, 0));

    const std::ptrdiff_t tail =
        std::mismatch(points.rbegin(), points.rend(), other.rbegin(), other.rend()).first - points.rbegin();
    return points.first(points.size() - std::max<std::ptrdiff_t>(tail - 1, 0));
}

} // namespace

Terrains::Terrains(World& world)
    : world_(world), terrain_(world.schema().idOf<Terrain>()),
      terrainRelay_(world, terrain_,
                    {.changed = [this](Entity entity) { outdate(entity); },
                     .live = [this](Entity entity) { outdate(entity); },
                     .notLive = [this](Entity entity) { outdate(entity); },
                     .removed = [this](Entity entity) { states_.erase(entity); }}),
      filesRelay_(world, world.schema().idOf<TerrainFiles>(),
                  {.added = [this](Entity entity) { outdate(entity); },
                   .changed = [this](Entity entity) { outdate(entity); },
                   .removed = [this](Entity entity) { outdate(entity); }}) {
    world.system<Meshes>()->drawWhileLive(terrain_);
    world.system<Placements>()->onMoved(terrain_, [this](Entity entity) {
        if (states_.contains(entity)) {
            outdate(entity);
        }
    });
    world.system<Splines>()->onChanged([this](Entity spline) {
        for (const auto& [entity, state] : states_) {
            if (!state.flattenings.empty() || world_.get<Spline>(spline)->flatten) {
                outdate(entity);
            }
        }
    });
}

const Terrains::Canvas* Terrains::canvasOf(Entity entity) const {
    const auto state = states_.find(entity);
    return state != states_.end() ? &state->second.canvas : nullptr;
}

std::shared_ptr<const TerrainMaterial> Terrains::materialOf(Entity entity) const {
    const auto state = states_.find(entity);
    return state != states_.end() ? state->second.material : nullptr;
}

std::vector<Entity> Terrains::live() const {
    std::vector<Entity> entities;
    for (const auto& [entity, state] : states_) {
        if (world_.get<TerrainShape>(entity)->model) {
            entities.push_back(entity);
        }
    }
    return entities;
}

void Terrains::outdate(Entity entity) {
    if (outdated_.insert(entity).second) {
        world_.defer([this, entity] {
            outdated_.erase(entity);
            update(entity);
        });
    }
}

void Terrains::update(Entity entity) {
    const TerrainFiles* files = world_.live(entity, terrain_) ? world_.get<TerrainFiles>(entity) : nullptr;
    if (files == nullptr) {
        world_.modify<TerrainShape>(entity, [](TerrainShape& shape) { shape = {}; });
        return;
    }

    const Terrain& terrain = *world_.get<Terrain>(entity);
    const glm::ivec2 usual = files->heightmap ? files->heightmap->size() : glm::ivec2(kUsualResolution);
    const glm::ivec2 samples = terrain.resolution ? glm::ivec2(*terrain.resolution) : usual;
    const std::tuple origin(files->heightmap, samples, files->heightmap ? 0 : terrain.level / terrain.size.y);

    State& state = states_[entity];
    if (!state.model || state.origin != origin || state.model->field().size != terrain.size) {
        state = {origin,
                 {PaintedRaster(unsculpted(files->heightmap.get(), samples, std::get<float>(origin))),
                  PaintedRaster({samples, kMostTerrainLayers, 0}), PaintedRaster({samples, 1, 0})}};
    }

    const Raster before = state.canvas.heights.result();
    state.canvas.heights.update(terrain.heights);
    state.canvas.paint.update(terrain.paint);
    state.canvas.holes.update(terrain.holes);

    const Raster& sculpted = state.canvas.heights.result();
    HeightField field{terrain.size, state.model ? state.model->field().heights : sculpted,
                      state.canvas.paint.result(), state.canvas.holes.result()};
    std::vector<glm::ivec2> tiles = sculpted.tilesDifferingFrom(before);

    const std::vector<Flattening> old = std::exchange(state.flattenings, flatteningsOf(entity, terrain.size));
    for (const Flattening& flattening : old) {
        addChangedTiles(field, flattening, state.flattenings, tiles);
    }
    for (const Flattening& flattening : state.flattenings) {
        addChangedTiles(field, flattening, old, tiles);
    }

    std::ranges::sort(tiles, {}, [](glm::ivec2 tile) { return std::pair(tile.x, tile.y); });
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
    forEachInParallel(tiles.size(), [&](std::size_t index) {
        field.heights.takeTile(tiles[index], sculpted);
        flatten(field, tiles[index], state.flattenings);
    });

    state.material = files->material;
    state.model = std::make_shared<const TerrainModel>(std::move(field), state.material,
                                                       worldMatrixOf(world_, entity)[3].y, state.model.get());
    world_.modify<TerrainShape>(entity, [&](TerrainShape& shape) { shape.model = state.model; });
}

std::vector<Terrains::Flattening> Terrains::flatteningsOf(Entity entity, const glm::vec3& size) const {
    auto& splines = *world_.system<Splines>();
    std::vector<Entity> live(splines.live().begin(), splines.live().end());
    std::ranges::sort(live, {}, [&](Entity each) { return std::string_view(world_.id(each)); });

    const glm::mat4 toOwn = glm::inverse(worldMatrixOf(world_, entity));
    const Aabb area{-size / 2.0f, size / 2.0f};
    std::vector<Flattening> flattenings;
    for (const Entity each : live) {
        const Spline& spline = *world_.get<Spline>(each);
        if (const Polyline* line = spline.flatten ? splines.lineOf(each) : nullptr) {
            const float scale = glm::length(toOwn * worldMatrixOf(world_, each)[0]);
            Flattening flattening{each, line->transformed(toOwn), spline.width / 2 * scale,
                                  spline.shoulder * scale};
            if (!flattening.line.linesNear(area, flattening.halfWidth + flattening.shoulder).empty()) {
                flattenings.push_back(std::move(flattening));
            }
        }
    }
    return flattenings;
}

void Terrains::addChangedTiles(const HeightField& field, const Flattening& flattening,
                               std::span<const Flattening> others, std::vector<glm::ivec2>& out) {
    std::span<const glm::vec3> points = flattening.line.points();
    const auto twin = std::ranges::find(others, flattening.spline, &Flattening::spline);
    if (twin != others.end() && *twin == flattening) {
        return;
    }
    if (twin != others.end() && twin->halfWidth == flattening.halfWidth &&
        twin->shoulder == flattening.shoulder) {
        points = stretchDifferingFrom(points, twin->line.points());
    }

    const glm::vec3 margin(flattening.halfWidth + flattening.shoulder + glm::length(field.cellSize()));
    const auto tileAt = [&](const glm::vec3& point) {
        return glm::ivec2(
                   glm::clamp(field.sampleAt({point.x, point.z}), glm::vec2(0), glm::vec2(field.cells()))) /
               Raster::kTileSide;
    };

    for (std::size_t next = 1; next < points.size(); ++next) {
        Raster::forEachPlace(tileAt(glm::min(points[next - 1], points[next]) - margin),
                             tileAt(glm::max(points[next - 1], points[next]) + margin),
                             [&](glm::ivec2 tile) { out.push_back(tile); });
    }
}

void Terrains::flatten(HeightField& field, glm::ivec2 tile, std::span<const Flattening> flattenings) {
    Aabb area;
    area.add(field.pointAt(tile * Raster::kTileSide));
    area.add(field.pointAt((tile + 1) * Raster::kTileSide));

    // Where roads cross, the lower bed counts, and no shoulder covers it.
    constexpr int kSide = Raster::kTileSide;
    std::array<std::optional<float>, std::size_t{kSide} * kSide> beds;
    const auto bedAt = [&](glm::ivec2 sample) -> std::optional<float>& {
        return beds.at(sample.y % kSide * kSide + sample.x % kSide);
    };

    for (const Flattening& flattening : flattenings) {
        // A cell more on each side, so that no triangle rises through the edge of a road.
        const float level = flattening.halfWidth + glm::length(field.cellSize());
        const auto lines = flattening.line.linesNear(area, level + flattening.shoulder);
        if (lines.empty()) {
            continue;
        }

        field.heights.forEachIn(tile, [&](glm::ivec2 sample) {
            const glm::vec4 nearest = nearestFromAbove(lines, field.placeOf(sample));
            const float own = nearest.y / field.size.y * UINT16_MAX;
            const float kept = glm::smoothstep(level, level + flattening.shoulder + 1e-3f, nearest.w);

            std::optional<float>& bed = bedAt(sample);
            if (nearest.w <= level) {
                bed = std::min(bed.value_or(own), own);
            }
            field.heights.set(sample, 0, bed.value_or(glm::mix<float>(own, field.heights.at(sample), kept)));
        });
    }
}

void Terrains::check(Diagnostics& out) const {
    for (const auto& [entity, state] : states_) {
        for (const auto& [name, raster] : {std::pair("heights", &state.canvas.heights),
                                           {"paint", &state.canvas.paint},
                                           {"holes", &state.canvas.holes}}) {
            for (const std::string& key : raster->damaged()) {
                out.push_back(damagedStrokeError(world_, entity, fieldPath("terrain", name), key));
            }
        }
    }
}

} // namespace diorama
