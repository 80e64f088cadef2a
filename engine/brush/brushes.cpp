#include "engine/brush/brushes.h"

#include "engine/brush/brush_model.h"
#include "engine/render/meshes.h"
#include "engine/world/entity_diagnostics.h"
#include <glm/gtc/matrix_inverse.hpp>

namespace diorama {
namespace {

constexpr Color kCutterColor{{1, 0.42f, 0.38f, 1}};

std::shared_ptr<const Polyhedron> bodyOf(const std::shared_ptr<const BrushGeometry>& geometry) {
    return {geometry, &geometry->body};
}

bool haveSameScale(const glm::mat4& a, const glm::mat4& b) {
    const auto scaleOf = [](const glm::mat4& matrix) {
        return glm::vec3(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    };
    return glm::distance(scaleOf(a), scaleOf(b)) <= 1e-4f * glm::length(scaleOf(a));
}

} // namespace

bool Brushes::Ingredient::operator==(const Ingredient& other) const {
    // Brushes that move together differ only by rounding.
    constexpr double kSameAxis = 2e-6;
    bool isSame = body == other.body && glm::distance(place[3], other.place[3]) < kFlush / 4;
    for (int axis = 0; axis < 3; ++axis) {
        isSame &= glm::distance(place[axis], other.place[axis]) < kSameAxis * glm::length(place[axis]);
    }
    return isSame;
}

Brushes::Brushes(World& world)
    : world_(world), brush_(world.schema().idOf<Brush>()), overlaps_(world),
      brushRelay_(world, brush_,
                  {.live = [this](Entity entity) { outdate(entity); },
                   .notLive = [this](Entity entity) { outdate(entity); }}),
      shapeRelay_(world, world.schema().idOf<ShapedBrush>(),
                  {.added = [this](Entity entity) { outdate(entity); },
                   .removed = [this](Entity entity) { outdate(entity); }}) {
    world.system<Meshes>()->drawWhileLive(brush_);
    world.system<Placements>()->onMoved(brush_, [this](Entity entity) { outdate(entity); });
}

void Brushes::outdate(Entity entity) {
    if (outdated_.empty()) {
        world_.defer([this] { update(); });
    }
    outdated_.insert(entity);
}

void Brushes::update() {
    if (outdated_.empty()) {
        return;
    }

    // What a brush altered where it was is as outdated as what it alters now.
    const std::set<Entity> changed = std::exchange(outdated_, {});
    std::set<Entity> recut = changed;
    std::set<Entity> reshown = changed;
    for (const Entity brush : changed) {
        addAlteredBy(brush, recut, reshown);
    }

    for (const Entity brush : overlaps_.update(changed)) {
        reshown.insert(brush);
        addAlteredBy(brush, reshown, reshown);
    }
    for (const Entity brush : changed) {
        addAlteredBy(brush, recut, reshown);
    }

    for (const Entity brush : recut) {
        if (cut(brush)) {
            reshown.insert(brush);
            addAlteredBy(brush, reshown, reshown);
        }
    }
    for (const Entity brush : reshown) {
        show(brush);
    }
}

void Brushes::addAlteredBy(Entity brush, std::set<Entity>& recut, std::set<Entity>& reshown) const {
    const BrushOverlaps::Placed* placed = overlaps_.find(brush);
    if (placed == nullptr) {
        return;
    }

    (placed->subtracts ? recut : reshown).insert(placed->overlapped.begin(), placed->overlapped.end());
}

bool Brushes::cut(Entity brush) {
    const BrushOverlaps::Placed* placed = overlaps_.find(brush);
    cutters_.erase(brush);
    if (placed == nullptr || placed->subtracts) {
        if (placed != nullptr) {
            cutters_.insert(brush);
        }
        if (made_.erase(brush) > 0) {
            world_.modify<CutBrush>(brush, [](CutBrush& result) { result = {}; });
            world_.modify<ShownBrush>(brush, [](ShownBrush& result) { result = {}; });
        }
        return false;
    }

    std::vector<Ingredient> ingredients{{bodyOf(placed->geometry), brush}};
    for (const Entity cutter : overlaps_.cuttersOf(brush)) {
        ingredients.push_back(ingredientOf(brush, cutter, bodyOf(overlaps_.find(cutter)->geometry)));
    }
    if (made_[brush].cut == ingredients) {
        return false;
    }

    CutBrush made{placed->geometry, ingredients.front().body, placed->matrix};
    if (ingredients.size() > 1) {
        made.body = std::make_shared<const Polyhedron>(
            subtract(placed->body, inWorld(std::span(ingredients).subspan(1)), kBaredFace)
                .transformed(glm::inverse(glm::dmat4(placed->matrix))));
    }
    made_[brush].cut = std::move(ingredients);
    return world_.modify<CutBrush>(brush, [&](CutBrush& result) { result = std::move(made); });
}

void Brushes::show(Entity brush) {
    const auto made = made_.find(brush);
    if (made == made_.end()) {
        return;
    }

    std::vector<Ingredient> ingredients{{world_.get<CutBrush>(brush)->body, brush}};
    for (const Entity intruder : overlaps_.intrudersOf(brush)) {
        ingredients.push_back(ingredientOf(brush, intruder, world_.get<CutBrush>(intruder)->body));
    }

    // In a game its textures stay on it as it moves. While it is edited they stay in line with the world's
    // grid.
    const BrushOverlaps::Placed& placed = *overlaps_.find(brush);
    const ShownBrush& old = *world_.get<ShownBrush>(brush);
    const bool keepsMapping =
        world_.services().plays && old.geometry && haveSameScale(old.mapping, placed.matrix);
    ShownBrush shown{placed.geometry, {}, keepsMapping ? old.mapping : placed.matrix};
    if (made->second.shown == ingredients && shown.mapping == old.mapping) {
        return;
    }

    if (made->second.shown == ingredients) {
        shown.surface = old.surface;
    } else if (ingredients.size() == 1) {
        shown.surface = ingredients.front().body->surface;
    } else {
        const std::vector<Polyhedron> bodies = inWorld(ingredients);
        const Polyhedron left{{}, surfaceAfter(bodies.front(), std::span(bodies).subspan(1), kBaredFace)};
        shown.surface = left.transformed(glm::inverse(glm::dmat4(placed.matrix))).surface;
    }

    if (made->second.shown != ingredients) {
        made->second.shown = std::move(ingredients);
    }
    world_.modify<ShownBrush>(brush, [&](ShownBrush& result) { result = std::move(shown); });
}

Brushes::Ingredient Brushes::ingredientOf(Entity brush, Entity other,
                                          std::shared_ptr<const Polyhedron> body) const {
    return {std::move(body), other,
            glm::affineInverse(glm::dmat4(overlaps_.find(brush)->matrix)) *
                glm::dmat4(overlaps_.find(other)->matrix)};
}

std::vector<Polyhedron> Brushes::inWorld(std::span<const Ingredient> ingredients) const {
    std::vector<Polyhedron> bodies;
    for (const Ingredient& ingredient : ingredients) {
        bodies.push_back(ingredient.body->transformed(overlaps_.find(ingredient.entity)->matrix));
    }
    return bodies;
}

const std::shared_ptr<const PbrMaterial>& Brushes::gridNamed(const std::string& slot) {
    if (const auto known = grids_.find(slot); known != grids_.end()) {
        return known->second;
    }

    PbrMaterial grid{.roughness = 0.85f, .name = slot};
    grid.maps[kColorMap].image = grids_.empty() ? std::make_shared<const Image>(metreGrid())
                                                : grids_.begin()->second->maps[kColorMap].image;
    return grids_[slot] = std::make_shared<const PbrMaterial>(std::move(grid));
}

void Brushes::addGuides(Entity entity, std::vector<Guide>& out) {
    if (!cutters_.contains(entity)) {
        return;
    }

    for (const Polygon& polygon : overlaps_.find(entity)->body.surface) {
        for (std::size_t index = 0; index < polygon.corners.size(); ++index) {
            out.push_back({polygon.corners[index], polygon.corners[(index + 1) % polygon.corners.size()],
                           kCutterColor});
        }
    }
}

void Brushes::advise(Diagnostics& out) const {
    for (const Entity cutter : cutters_) {
        const std::set<Entity>& overlapped = overlaps_.find(cutter)->overlapped;
        const auto isCut = [&](Entity other) { return isWithinReachOf(world_, cutter, other); };
        if (!overlapped.empty() && std::ranges::none_of(overlapped, isCut)) {
            out.push_back(warningOn(
                world_, cutter, fieldPath("brush", "subtract"),
                fmt::format("it does not cut '{}', since it cuts only its parent and the siblings before it",
                            world_.label(*overlapped.begin())),
                "move it after that in the hierarchy"));
        }
    }
}

} // namespace diorama
