#include "editor/model/selected.h"

#include "assets/aabb.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/spatial_index.h"

#include <algorithm>
#include <set>

namespace diorama {

std::vector<Entity> entitiesOf(const World& world, const Ids& ids) {
    std::vector<Entity> entities(ids.size());
    std::ranges::transform(ids, entities.begin(), [&](const std::string& id) { return world.find(id); });
    return entities;
}

std::vector<Entity> topmostOf(const World& world, const Ids& ids) {
    return topmostOf(world, entitiesOf(world, ids));
}

std::vector<Entity> topmostOf(const World& world, std::span<const Entity> entities) {
    if (entities.size() <= 1) {
        return entities.empty() || !entities.front() ? std::vector<Entity>() : std::vector{entities.front()};
    }

    // Only the branches that lead to one of them are walked.
    enum Role : std::uint8_t { kOther, kAbove, kChosen };
    Column<Role> roles;
    for (const Entity entity : entities) {
        roles.make(entity.index) = kChosen;
        for (Entity above = world.parent(entity); above && roles.make(above.index) == kOther;
             above = world.parent(above)) {
            roles[above.index] = kAbove;
        }
    }

    std::vector<Entity> roots;
    for (Entity entity = world.firstChild({}); entity;) {
        const Role role = roles.find(entity.index) != nullptr ? roles[entity.index] : kOther;
        if (role == kChosen) {
            roots.push_back(entity);
        }
        entity = role == kAbove ? world.next(entity) : world.nextSkippingChildren(entity);
    }
    return roots;
}

Entity branchOfFirst(const World& world, const std::vector<Entity>& roots) {
    // What holds the first and the last holds all that lie between them.
    std::set<Entity> aboveLast{Entity()};
    for (Entity above = world.parent(roots.back()); above; above = world.parent(above)) {
        aboveLast.insert(above);
    }

    Entity branch = roots.front();
    while (!aboveLast.contains(world.parent(branch))) {
        branch = world.parent(branch);
    }
    return branch;
}

glm::vec3 middleOf(const World& world, const std::vector<Entity>& entities, Entity parent) {
    Aabb box;
    for (const Entity entity : entities) {
        box.add(glm::vec3(worldMatrixOf(world, entity)[3]));
    }

    const glm::mat4 above = worldMatrixOf(world, parent);
    return glm::determinant(above) != 0
               ? glm::round(glm::inverse(above) * glm::vec4(box.centre(), 1) * 100.0f) / 100.0f
               : glm::vec4(0);
}

std::vector<Entity> withDescendants(const World& world, std::span<const Entity> roots) {
    std::vector<Entity> entities;
    for (const Entity root : roots) {
        for (Entity entity = root; entity;) {
            const bool counts = entity == root || world.active(entity);
            if (counts) {
                entities.push_back(entity);
            }
            entity = counts ? world.next(entity, root) : world.nextSkippingChildren(entity, root);
        }
    }
    return entities;
}

Aabb boundsWithDescendants(const World& world, Entity root) {
    Aabb box;
    if (auto* index = world.system<SpatialIndex>()) {
        for (const Entity entity : withDescendants(world, {&root, 1})) {
            box.add(index->boundsOf(entity));
        }
    }

    if (box.empty()) {
        box.add(glm::vec3(worldMatrixOf(world, root)[3]));
    }
    return box;
}

std::vector<const Recipe*> recipesOf(const World& world, std::span<const Entity> entities) {
    std::vector<const Recipe*> recipes;
    for (const Entity entity : entities) {
        if (const Recipe* recipe = &world.recipe(entity); std::ranges::count(recipes, recipe) == 0) {
            recipes.push_back(recipe);
        }
    }
    return recipes;
}

QString subjectText(const World& world, const Ids& ids) {
    return ids.size() == 1 ? toQt(world.label(world.find(ids.front())))
                           : QObject::tr("%1 Entities").arg(ids.size());
}

} // namespace diorama
