#include "engine/world/initialiser.h"

#include "assets/asset_cache.h"
#include "engine/world/world.h"

#include <algorithm>
#include <array>
#include <memory_resource>
#include <ranges>

namespace diorama {

const char* nameOf(InitState state) {
    return std::array{"ready", "pending", "failed"}[static_cast<std::size_t>(state)];
}

void Initialiser::run(Entity entity, const InitTransform& transform) {
    // On the stack, because this runs several times for each entity that is spawned.
    std::array<std::byte, 128> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    std::pmr::vector<void*> components(&memory);
    components.reserve(transform.inputs.size() + transform.outputs.size());

    for (const ComponentId input : transform.inputs) {
        if (components.emplace_back(stores_[input].find(entity)) == nullptr &&
            isNeeded(entity, transform, input)) {
            return;
        }
    }
    for (const ComponentId output : transform.outputs) {
        components.push_back(stores_[output].add(entity));
    }

    const std::span<void* const> all(components);
    const std::size_t misses = assets_.misses();
    Diagnostics failures;
    transform.run({world_, entity, assets_, all.first(transform.inputs.size()),
                   all.last(transform.outputs.size()), failures});
    if (assets_.misses() != misses) {
        removeOutputs(entity, transform);
        return;
    }
    if (failures.empty()) {
        return;
    }

    for (Diagnostic& failure : failures) {
        if (failure.fix.empty()) {
            failure.fix = suggestAsset(entity, failure.path);
        }
    }
    failures_[{entity, transform.name}] = std::move(failures);
    removeOutputs(entity, transform);
}

void Initialiser::release(Entity entity, const InitTransform& transform) {
    failures_.erase({entity, transform.name});
    removeOutputs(entity, transform);
}

InitState Initialiser::state(Entity entity, const InitTransform& transform) const {
    if (failures_.contains({entity, transform.name})) {
        return InitState::Failed;
    }

    const auto present = [&](ComponentId component) {
        return stores_[component].find(entity) != nullptr || !isNeeded(entity, transform, component);
    };
    return std::ranges::all_of(transform.inputs, present) && std::ranges::all_of(transform.outputs, present)
               ? InitState::Ready
               : InitState::Pending;
}

bool Initialiser::isNeeded(Entity entity, const InitTransform& transform, ComponentId component) const {
    return std::ranges::count(transform.optionalInputs, component) == 0 ||
           world_.recipe(entity).has(component);
}

void Initialiser::removeOutputs(Entity entity, const InitTransform& transform) {
    for (const ComponentId output : transform.outputs | std::views::reverse) {
        if (schema_.components[output].derived) {
            stores_[output].remove(entity);
        }
    }
}

std::string Initialiser::suggestAsset(Entity entity, const Path& path) {
    const Field* field = schema_.fieldAt(path);
    const void* component = field != nullptr ? stores_[schema_.authored(path[1])->id].find(entity) : nullptr;
    if (component == nullptr || !field->asset) {
        return {};
    }

    if (schema_.authored(path[1])->isList()) {
        const auto& items = static_cast<const ItemList*>(component)->items;
        component = (*std::ranges::find(items, path[2], &ListItem::key))->data();
    }

    return suggestions_.suggest(*field->asset, std::string(field->encode(field->get(component)).text()));
}

} // namespace diorama
