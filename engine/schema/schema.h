#pragma once

#include "engine/schema/catalog.h"
#include "engine/schema/descriptions.h"

namespace diorama {

/// Everything that a scene may use, described once. Features fill it through describe.h.
/// It must not change, or move, while a World uses it.
struct Schema {
    Catalog<ComponentType> components;
    Catalog<InitTransform> transforms;
    Catalog<SystemType> systems;
    Catalog<Policy> policies;

    ComponentType& addComponent(ComponentType type);

    /// Throws std::invalid_argument for a type that was not added.
    ComponentId idOf(std::type_index type) const;

    template <class T>
    ComponentId idOf() const {
        return idOf(typeid(T));
    }

    /// Null for an unknown or a derived component.
    const ComponentType* authored(std::string_view name) const;

    Names namesOf(std::span<const ComponentId> ids) const;

    /// The field that a path from an entity names, or null.
    const Field* fieldAt(PathView path) const;

    /// The known policies among `names` with all that they require, each after its requirements.
    std::vector<const Policy*> closureOf(std::span<const std::string> names) const;
};

} // namespace diorama
