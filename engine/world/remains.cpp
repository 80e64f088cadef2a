#include "engine/world/remains.h"

#include "engine/world/world.h"

#include <algorithm>

namespace diorama {

void Remains::keep(const World& world, Entity entity) {
    const auto [entry, isNew] = records_.try_emplace(entity);
    if (!isNew) {
        return;
    }

    Record& record = entry->second;
    record = {world.id(entity), world.name(entity), world.parent(entity), world.active(entity),
              world.frame()};
    for (const ComponentId id : world.recipe(entity).components) {
        const ComponentType& type = world.schema().components[id];
        if (world.data(entity, id) != nullptr && (!type.derived || !type.fields.empty())) {
            record.components.push_back(
                {id, stores_[id].lend(entity), world.data(entity, id), world.enabled(entity, id)});
        }
    }
}

void Remains::forgetBefore(std::uint64_t frame) {
    std::erase_if(records_, [&](const auto& entry) {
        const Record& record = entry.second;
        if (record.frame >= frame) {
            return false;
        }

        for (const Component& component : record.components) {
            stores_[component.id].takeBack(component.slot);
        }
        return true;
    });
}

const Remains::Record* Remains::find(Entity entity) const {
    const auto found = records_.find(entity);
    return found != records_.end() ? &found->second : nullptr;
}

const Remains::Component* Remains::find(Entity entity, ComponentId component) const {
    const Record* record = find(entity);
    if (record == nullptr) {
        return nullptr;
    }

    const auto found = std::ranges::find(record->components, component, &Component::id);
    return found != record->components.end() ? &*found : nullptr;
}

} // namespace diorama
