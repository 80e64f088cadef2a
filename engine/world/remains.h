#pragma once

#include "engine/world/component_store.h"

#include <map>

namespace diorama {

/// The last values of entities that were destroyed lately, which their scripts read in onDestroy.
class Remains {
public:
    struct Component {
        ComponentId id = 0;
        Pool::Slot slot = Pool::kNone;
        const void* data = nullptr;
        bool enabled = false;
    };

    struct Record {
        std::string id;
        std::string name;
        Entity parent;
        bool active = false;
        std::uint64_t frame = 0;

        /// Those that have fields.
        std::vector<Component> components;
    };

    explicit Remains(std::vector<ComponentStore>& stores) : stores_(stores) {}

    /// Takes over the data of an entity that is about to lose its components.
    void keep(const World& world, Entity entity);

    /// Frees those that were destroyed in an earlier frame.
    void forgetBefore(std::uint64_t frame);

    /// Null once it is forgotten.
    const Record* find(Entity entity) const;
    const Component* find(Entity entity, ComponentId component) const;

private:
    std::vector<ComponentStore>& stores_;
    std::map<Entity, Record> records_;
};

} // namespace diorama
