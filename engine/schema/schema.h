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
    Catalog<StageType> stages;
    Catalog<AssetKind> assetKinds;

    /// Of each component's C++ type. Systems ask all the time, and addresses compare faster than types do.
    std::vector<const char*> cppNames;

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

    /// Where these hide a built-in one, the built-in features go on using theirs.
    ComponentType& addComponent(ComponentType type);
    InitTransform& addTransform(InitTransform transform);
    SystemType& addSystem(SystemType system);
    void addStage(StageType stage);

    /// What it holds so far is built in, so whatever is added later may take any of its names.
    void markAsBuiltin();

    /// The built-in descriptions that are hidden, each as its kind and its name.
    std::vector<std::pair<std::string, std::string>> hiddenBuiltins() const;

    /// The kind that takes files with such a name, or null.
    const AssetKind* assetKindOf(const std::string& path) const;

    /// Throws std::invalid_argument for a type that was not added.
    ComponentId idOf(std::type_index type) const;

    template <class T>
    ComponentId idOf() const {
        const auto known = std::ranges::find(cppNames, typeid(T).name());
        return known != cppNames.end() ? static_cast<ComponentId>(known - cppNames.begin()) : idOf(typeid(T));
    }

    /// Null for an unknown or a derived component.
    const ComponentType* authored(std::string_view name) const;

    Names namesOf(std::span<const ComponentId> ids) const;

    /// The field that a path from an entity names, at any depth, or null. World::fieldAt finds members of
    /// groups too.
    const Field* fieldAt(PathView path) const;

    /// The known policies among `names` with all that they require, each after its requirements.
    std::vector<const Policy*> closureOf(std::span<const std::string> names) const;

    /// A list of policies less one, but still with what that one required.
    Names withoutPolicy(Names listed, const std::string& policy) const;
};

} // namespace diorama
