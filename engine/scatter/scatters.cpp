#include "engine/scatter/scatters.h"

#include "assets/asset_cache.h"
#include "assets/parallel.h"
#include "engine/render/meshes.h"
#include "engine/spatial/guides.h"
#include "engine/spline/splines.h"
#include "engine/world/entity_diagnostics.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace diorama {

namespace {

/// From so many times its radius away, an instance is a few pixels wide.
constexpr float kRadiiOfSight = 500;

constexpr Color kScatterColor{{0.5f, 0.85f, 0.45f, 1}};

/// How far from a place anything can matter to it.
glm::vec3 reachOf(const Scatter& scatter) {
    if (scatter.avoid.empty()) {
        return glm::vec3(0);
    }
    const float margin = std::ranges::max(scatter.avoid, {}, &ScatterClearing::margin).margin;
    return {margin, kEndlessHeight, margin};
}

bool canBeAvoided(const World& world, Entity root) {
    for (Entity entity = root; entity; entity = world.next(entity, root)) {
        const auto* mesh = world.get<SolidMesh>(entity);
        if (world.get<Spline>(entity) != nullptr || world.get<Collider>(entity) != nullptr ||
            (mesh != nullptr && mesh->model)) {
            return true;
        }
    }
    return false;
}

} // namespace

Scatters::Scatters(World& world)
    : world_(world), scatter_(world.schema().idOf<Scatter>()),
      scatterRelay_(world, scatter_,
                    {.changed = [this](Entity entity) { outdate(entity); },
                     .live = [this](Entity entity) { outdate(entity); },
                     .notLive = [this](Entity entity) { outdate(entity); },
                     .removed = [this](Entity entity) { states_.erase(entity); }}),
      sourcesRelay_(world, world.schema().idOf<ScatterSources>(),
                    {.added = [this](Entity entity) { outdate(entity); },
                     .changed = [this](Entity entity) { outdate(entity); },
                     .removed = [this](Entity entity) { outdate(entity); }}) {
    world.system<Meshes>()->drawWhileLive(scatter_);
    world.system<Solids>()->listen([this](const SolidChange& change) { onSolidChanged(change); });
    world.system<Placements>()->onMoved(scatter_, [this](Entity entity) {
        if (states_.contains(entity)) {
            outdate(entity);
        }
    });
    world.system<Splines>()->onChanged([this](Entity /*spline*/) {
        for (const auto& [entity, state] : states_) {
            if (!state.scatter.avoid.empty()) {
                outdate(entity);
            }
        }
    });
}

std::vector<Entity> Scatters::live() const {
    std::vector<Entity> entities;
    entities.reserve(states_.size());
    for (const auto& [entity, state] : states_) {
        entities.push_back(entity);
    }
    return entities;
}

void Scatters::outdate(Entity entity) {
    if (outdated_.insert(entity).second) {
        world_.defer([this, entity] {
            // Before it counts as up to date, so that what this finds does not bring it here again.
            world_.system<Solids>()->catchUp();
            outdated_.erase(entity);
            update(entity);
        });
    }
}

void Scatters::onSolidChanged(const SolidChange& change) {
    for (auto& [entity, state] : states_) {
        // What is destroyed can no longer be traced to an entity that is avoided.
        const bool mayBeAvoided =
            std::ranges::any_of(state.scatter.avoid, [&](const ScatterClearing& clearing) {
                const Entity avoided = world_.find(clearing.obstacle.id);
                return !world_.valid(change.entity) || (avoided && world_.isWithin(change.entity, avoided));
            });

        if (world_.get<Scatter>(change.entity) != nullptr ||
            (!mayBeAvoided && change.solidity != Solidity::Ground)) {
            continue;
        }

        outdateCells(state, change.box.transformed(glm::inverse(state.matrix)).grown(reachOf(state.scatter)));
        if (!state.outdatedCells.empty()) {
            outdate(entity);
        }
    }
}

void Scatters::outdateCells(State& state, const Aabb& box) {
    const glm::vec3 half = state.scatter.size / 2.0f;
    if (!box.meets({-half, half})) {
        return;
    }

    const auto cellAt = [&](const glm::vec3& point) {
        return glm::ivec2(glm::floor(fromAbove(glm::clamp(point, -half, half)) / kScatterCellSide));
    };
    Raster::forEachPlace(cellAt(box.min), cellAt(box.max),
                         [&](glm::ivec2 cell) { state.outdatedCells.emplace(cell.y, cell.x); });
}

void Scatters::update(Entity entity) {
    const ScatterSources* sources =
        world_.valid(entity) && world_.live(entity, scatter_) ? world_.get<ScatterSources>(entity) : nullptr;
    if (sources == nullptr) {
        states_.erase(entity);
        world_.modify<ScatterShape>(entity, [](ScatterShape& shape) { shape = {}; });
        return;
    }

    State& state = stateFor(entity, *sources);
    takePaint(state, world_.get<Scatter>(entity)->paint);
    takeClearings(state);
    if (!state.outdatedCells.empty()) {
        deriveOutdatedCells(state);
        world_.modify<ScatterShape>(entity, [&](ScatterShape& shape) { shape = shapeOf(state); });
    }
}

Scatters::State& Scatters::stateFor(Entity entity, const ScatterSources& sources) {
    Scatter scatter = *world_.get<Scatter>(entity);
    scatter.paint = {};
    const glm::mat4 matrix = worldMatrixOf(world_, entity);

    const auto [known, isNew] = states_.try_emplace(entity);
    State& state = known->second;
    if (isNew || state.scatter != scatter || state.sources.models != sources.models ||
        state.matrix != matrix) {
        state = {scatter, sources, matrix, ScatterPattern(scatter.seed, scatter.spacing)};
        outdateCells(state, {-scatter.size, scatter.size});
    }
    return state;
}

void Scatters::takePaint(State& state, const Value& paint) {
    if (!state.paint) {
        if (paint.members().empty()) {
            return;
        }
        state.paint.emplace(unpaintedCover(state.scatter));
    }

    const Raster before = state.paint->result();
    state.paint->update(paint);
    for (const glm::ivec2 tile : state.paint->result().tilesDifferingFrom(before)) {
        const glm::vec2 low = glm::vec2(tile * Raster::kTileSide) - paintSampleAt({0, 0});
        const glm::vec2 high = low + static_cast<float>(Raster::kTileSide - 1);
        outdateCells(state, Aabb{{low.x, 0, low.y}, {high.x, 0, high.y}}.grown(glm::vec3(0.999f)));
    }
}

void Scatters::takeClearings(State& state) const {
    const glm::mat4 toOwn = glm::inverse(state.matrix);
    auto& splines = *world_.system<Splines>();

    std::vector<ClearedLine> lines;
    state.avoided.clear();
    for (const ScatterClearing& clearing : state.scatter.avoid) {
        const Entity avoided = state.avoided.emplace_back(world_.find(clearing.obstacle.id));
        for (const Entity spline : splines.live()) {
            if (const Polyline* line =
                    avoided && world_.isWithin(spline, avoided) ? splines.lineOf(spline) : nullptr) {
                const Spline& own = *world_.get<Spline>(spline);
                const bool hasWidth =
                    own.flatten || own.shape == SplineShape::Strip || own.shape == SplineShape::None;
                const float scale = glm::length(toOwn * worldMatrixOf(world_, spline)[0]);
                lines.push_back(
                    {line->transformed(toOwn), (hasWidth ? own.width / 2 * scale : 0) + clearing.margin});
            }
        }
    }

    const auto outdateBelow = [&](std::span<const ClearedLine> some, std::span<const ClearedLine> but) {
        for (const ClearedLine& cleared : some) {
            if (std::ranges::count(but, cleared) > 0) {
                continue;
            }

            const std::span<const glm::vec3> points = cleared.line.points();
            for (std::size_t next = 1; next < points.size(); ++next) {
                const Aabb box{glm::min(points[next - 1], points[next]),
                               glm::max(points[next - 1], points[next])};
                outdateCells(state,
                             box.grown({cleared.reach, std::numeric_limits<float>::max(), cleared.reach}));
            }
        }
    };
    outdateBelow(lines, state.clearedLines);
    outdateBelow(state.clearedLines, lines);
    state.clearedLines = std::move(lines);
}

void Scatters::deriveOutdatedCells(State& state) const {
    std::vector<glm::ivec2> cells;
    Aabb area;
    for (const auto& [row, column] : std::exchange(state.outdatedCells, {})) {
        area.add(boxOfCell(state.scatter, cells.emplace_back(column, row)));
    }

    const auto solidsThat = [&](const std::function<bool(const Solid&)>& wants) {
        const Aabb reach = area.grown(reachOf(state.scatter)).transformed(state.matrix);
        return SolidSet(world_.system<Solids>()->within(reach, wants), glm::inverse(state.matrix));
    };

    ScatterInputs inputs{
        state.scatter,     state.sources, state.pattern, state.matrix, solidsThat(&Solid::isGround),
        state.clearedLines};
    inputs.paint = state.paint ? &state.paint->result() : nullptr;
    for (std::size_t index = 0; index < state.avoided.size(); ++index) {
        const auto isAvoided = [&, avoided = state.avoided[index]](const Solid& solid) {
            return avoided && !solid.large && world_.isWithin(solid.entity, avoided);
        };
        inputs.clearedSolids.push_back({solidsThat(isAvoided), state.scatter.avoid[index].margin});
    }

    std::vector<std::shared_ptr<const ScatterCell>> derived(cells.size());
    forEachInParallel(cells.size(),
                      [&](std::size_t index) { derived[index] = inputs.deriveCell(cells[index]); });
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::pair key(cells[index].y, cells[index].x);
        if (derived[index]) {
            state.cells[key] = derived[index];
        } else {
            state.cells.erase(key);
        }
    }
}

ScatterShape Scatters::shapeOf(const State& state) const {
    const Scatter& scatter = state.scatter;
    std::vector<ScatterModel::Item> items;
    for (const std::shared_ptr<const Model>& model : state.sources.models) {
        const float radius = model->bounds.radius() * scatter.items[items.size()].scale *
                             std::max(scatter.minScale, scatter.maxScale);
        items.push_back({model, scatter.distance.value_or(radius * kRadiiOfSight)});
    }

    ScatterShape shape{std::make_shared<const ScatterModel>(state.cells, items)};
    if (scatter.collider == ScatterCollider::Mesh) {
        shape.solid = shape.drawn;
    } else if (scatter.collider != ScatterCollider::None) {
        const Part cube = world_.assets().model("builtin:box").value()->parts.front();
        for (ScatterModel::Item& item : items) {
            const Aabb box = colliderBoxOf(*item.model, scatter.collider);
            Model collider;
            addPlacedPart(collider, cube, glm::scale(glm::translate(glm::mat4(1), box.centre()), box.size()));
            item.model = std::make_shared<const Model>(std::move(collider));
        }
        shape.solid = std::make_shared<const ScatterModel>(state.cells, std::move(items));
    }
    return shape;
}

void Scatters::report(Entity entity, std::vector<Member>& out) {
    const auto* shape = world_.get<ScatterShape>(entity);
    if (shape == nullptr) {
        return;
    }

    std::vector<Value> places;
    if (shape->drawn) {
        const glm::mat4 matrix = worldMatrixOf(world_, entity);
        shape->drawn->forEachInstance([&](std::size_t /*item*/, const glm::mat4x3& place) {
            const glm::vec3 position = matrix * glm::vec4(place[3], 1);
            places.push_back(Value::numbers({glm::value_ptr(position), 3}));
        });
    }
    out.push_back({"instances", Value::list(std::move(places))});
}

void Scatters::check(Diagnostics& out) const {
    for (const auto& [entity, state] : states_) {
        if (state.paint) {
            for (const std::string& key : state.paint->damaged()) {
                out.push_back(damagedStrokeError(world_, entity, fieldPath("scatter", "paint"), key));
            }
        }
    }
}

void Scatters::advise(Diagnostics& out) const {
    for (auto each = states_.begin(); each != states_.end(); ++each) {
        const auto warn = [&](const char* field, std::string message, const char* fix) {
            out.push_back(
                warningOn(world_, each->first, fieldPath("scatter", field), std::move(message), fix));
        };

        const State& state = each->second;
        const Scatter& scatter = state.scatter;
        for (const Entity avoided : state.avoided) {
            if (world_.valid(avoided) && !canBeAvoided(world_, avoided)) {
                warn("avoid",
                     fmt::format("'{}' has no spline, brush or collider, so it cannot be avoided",
                                 world_.label(avoided)),
                     "give it a collider, which may be a trigger");
            }
        }

        const auto twin = std::find_if(states_.begin(), each, [&](const auto& other) {
            return other.second.matrix == state.matrix && other.second.scatter.seed == scatter.seed &&
                   other.second.scatter.spacing == scatter.spacing;
        });

        if (std::ranges::none_of(scatter.items, [](const ScatterItem& item) { return item.weight > 0; })) {
            warn("items", "it has nothing to scatter", "add an item with a weight above 0");
        } else if (state.cells.empty() && scatter.density > 0 && scatter.coverage > 0) {
            warn("size", "nothing has landed, since its box holds no solid surface within its limits",
                 "put the box round a terrain, a brush or a collider, or widen the limits");
        } else if (twin != each) {
            warn("seed", fmt::format("it uses the very same places as '{}'", world_.label(twin->first)),
                 "give it another seed");
        }
    }
}

void Scatters::addGuides(Entity entity, std::vector<Guide>& out) {
    if (const Scatter* scatter = world_.get<Scatter>(entity)) {
        const glm::mat4 box = glm::scale(worldMatrixOf(world_, entity), scatter->size / 2.0f);
        addBoxGuides(box[3], glm::mat3(box), kScatterColor, out);
    }
}

} // namespace diorama
