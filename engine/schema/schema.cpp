#include "engine/schema/schema.h"

#include <algorithm>

namespace diorama {

ComponentType& Schema::addComponent(ComponentType type) {
    type.id = static_cast<ComponentId>(components.size());
    return components.add(std::move(type));
}

ComponentId Schema::idOf(std::type_index type) const {
    // Systems ask all the time, and telling two types apart means comparing their names.
    for (const ComponentType& component : components) {
        if (component.cppType.name() == type.name()) {
            return component.id;
        }
    }

    const auto found = std::ranges::find(components, type, &ComponentType::cppType);
    if (found == components.end()) {
        throw std::invalid_argument(std::string("no component has the C++ type ") + type.name());
    }
    return found->id;
}

const ComponentType* Schema::authored(std::string_view name) const {
    const ComponentType* type = components.find(name);
    return type != nullptr && !type->derived ? type : nullptr;
}

Names Schema::namesOf(std::span<const ComponentId> ids) const {
    Names names;
    for (const ComponentId id : ids) {
        names.push_back(components[id].name);
    }
    return names;
}

const Field* Schema::fieldAt(PathView path) const {
    const ComponentType* type = path.size() > 2 && path[0] == kComponentsKey ? authored(path[1]) : nullptr;
    return type != nullptr && path.size() == (type->isList() ? 4U : 3U) ? type->field(path.back()) : nullptr;
}

std::vector<const Policy*> Schema::closureOf(std::span<const std::string> names) const {
    std::vector<const Policy*> seen;
    std::vector<const Policy*> closure;

    const auto visit = [&](const auto& self, std::span<const std::string> wanted) -> void {
        for (const std::string& name : wanted) {
            const Policy* policy = policies.find(name);
            if (policy != nullptr && std::ranges::count(seen, policy) == 0) {
                seen.push_back(policy);
                self(self, policy->requirements);
                closure.push_back(policy);
            }
        }
    };
    visit(visit, names);
    return closure;
}

} // namespace diorama
