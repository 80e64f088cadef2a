#pragma once

#include "engine/schema/catalog.h"
#include "engine/schema/descriptions.h"
#include <any>
#include <map>

namespace diorama {

/// Everything that a scene may use, described once. Features fill it through describe.h.
/// It must not change, or move, while a World uses it.
struct Schema {
    Catalog<ComponentType> components;
    Catalog<InitTransform> transforms;
    Catalog<SystemType> systems;
    Catalog<Policy> policies;
    Catalog<Function> functions;
    Catalog<EventType> events;

    /// What a feature keeps of its own here, by its type. Use `extend` and `extension`.
    std::map<std::type_index, std::any> extensions;

    template <class T>
    T& extend() {
        return std::any_cast<T&>(extensions.try_emplace(typeid(T), T()).first->second);
    }

    /// Null if nothing has extended it with a T.
    template <class T>
    const T* extension() const {
        const auto found = extensions.find(typeid(T));
        return found != extensions.end() ? std::any_cast<T>(&found->second) : nullptr;
    }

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

    /// The field that a path from an entity names, or null. World::fieldAt finds members of groups too.
    const Field* fieldAt(PathView path) const;

    /// The known policies among `names` with all that they require, each after its requirements.
    std::vector<const Policy*> closureOf(std::span<const std::string> names) const;
};

} // namespace diorama
