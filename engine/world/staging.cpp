#include "engine/world/staging.h"

#include "engine/world/spawn.h"
#include "engine/world/world_parts.h"

namespace diorama {

Staging::Staging(World& world)
    : world_(world), parts_(*world.parts_), checker_(checkerFor(world, nothing_)) {}

bool Staging::take(const SceneEntity& entity) {
    const Recipe& recipe = world_.recipes().resolve(entity.policies);
    if (!entity.extras.isNull() || !checker_.isFaultlessAlone(entity.components, recipe)) {
        taken_.emplace_back();
        return false;
    }

    // Each component is filled on the null entity, whose row is otherwise unused, and then detached.
    taken_.push_back({numberOf(recipe), static_cast<std::uint32_t>(components_.size())});
    for (const ComponentId component : recipe.underived) {
        parts_.composer.add({}, component, entity.components);
        noteAssets(component, entity.components);
        components_.push_back(parts_.stores[component].detach({}));
    }
    return true;
}

void Staging::noteAssets(ComponentId component, const Value& components) {
    // A component that is shared was searched when the first entity got it.
    const ComponentStore& store = parts_.stores[component];
    if (store.sharesEqual() && store.isShared({})) {
        return;
    }

    const ComponentType& type = world_.schema().components[component];
    const auto mayNameFiles = [](const Field& field) { return field.asset || field.parts || field.members; };
    if (std::ranges::any_of(type.fields, mayNameFiles)) {
        findAssetsIn(components[type.name], world_.schema(), assetPaths_);
    }
}

void Staging::startOver() {
    for (const Taken& taken : taken_) {
        if (taken.recipe != 0) {
            std::size_t next = taken.firstComponent;
            for (const ComponentId component : recipes_[taken.recipe - 1]->underived) {
                parts_.stores[component].takeBack(components_[next++].slot);
            }
        }
    }
    taken_.clear();
    components_.clear();
    assetPaths_.clear();
}

const Recipe* Staging::handOver(Scene::Node node, Entity entity) {
    if (node > taken_.size() || taken_[node - 1].recipe == 0) {
        return nullptr;
    }

    const Taken taken = std::exchange(taken_[node - 1], {});
    const Recipe* recipe = recipes_[taken.recipe - 1];
    std::size_t next = taken.firstComponent;
    for (const ComponentId component : recipe->underived) {
        parts_.stores[component].attach(entity, components_[next++]);
    }
    return recipe;
}

std::uint32_t Staging::numberOf(const Recipe& recipe) {
    const auto known = std::ranges::find(recipes_, &recipe);
    if (known != recipes_.end()) {
        return static_cast<std::uint32_t>(known - recipes_.begin()) + 1;
    }

    recipes_.push_back(&recipe);
    return static_cast<std::uint32_t>(recipes_.size());
}

} // namespace diorama
