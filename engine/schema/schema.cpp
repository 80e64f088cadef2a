#include "engine/schema/schema.h"

#include "assets/files.h"
#include <algorithm>

namespace diorama {

namespace {

/// Adds something that policies name in their list `names`.
template <class T>
T& addPart(Catalog<T>& catalog, T part, Catalog<Policy>& policies, Names Policy::*names) {
    T& added = catalog.add(std::move(part));
    for (Policy& policy : policies.builtins()) {
        std::ranges::replace(policy.*names, added.name, catalog.builtinName(added.name));
    }
    return added;
}

} // namespace

ComponentType& Schema::addComponent(ComponentType type) {
    type.id = static_cast<ComponentId>(components.size());
    ComponentType& added = addPart(components, std::move(type), policies, &Policy::components);
    cppNames.resize(added.id);
    cppNames.push_back(added.cppType.name());
    return added;
}

InitTransform& Schema::addTransform(InitTransform transform) {
    return addPart(transforms, std::move(transform), policies, &Policy::transforms);
}

SystemType& Schema::addSystem(SystemType system) {
    return addPart(systems, std::move(system), policies, &Policy::systems);
}

void Schema::addStage(StageType stage) {
    const std::string name = stages.add(std::move(stage)).name;
    for (SystemType& system : systems.builtins()) {
        for (Step& step : system.steps) {
            if (step.stage == name) {
                step.stage = stages.builtinName(name);
            }
        }
    }
}

void Schema::markAsBuiltin() {
    components.markAsBuiltin();
    transforms.markAsBuiltin();
    systems.markAsBuiltin();
    policies.markAsBuiltin();
    functions.markAsBuiltin();
    events.markAsBuiltin();
    stages.markAsBuiltin();
    assetKinds.markAsBuiltin();
}

std::vector<std::pair<std::string, std::string>> Schema::hiddenBuiltins() const {
    std::vector<std::pair<std::string, std::string>> hidden;
    const auto gather = [&](const char* kind, const auto& catalog) {
        for (const auto& each : catalog) {
            if (each.name.starts_with(kHiddenPrefix)) {
                hidden.emplace_back(kind, each.name.substr(kHiddenPrefix.size()));
            }
        }
    };

    gather("policy", policies);
    gather("component", components);
    gather("init transform", transforms);
    gather("system", systems);
    gather("stage", stages);
    gather("function", functions);
    gather("asset kind", assetKinds);
    return hidden;
}

const AssetKind* Schema::assetKindOf(const std::string& path) const {
    const auto found = std::ranges::find_if(
        assetKinds, [&](const AssetKind& kind) { return hasAnyExtension(path, kind.extensions); });
    return found != assetKinds.end() ? &*found : nullptr;
}

ComponentId Schema::idOf(std::type_index type) const {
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
    return type != nullptr ? findField(type->fields, path.subspan(type->isList() ? 3 : 2)) : nullptr;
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

Names Schema::withoutPolicy(Names listed, const std::string& policy) const {
    const Policy* removed = policies.find(policy);
    if (std::erase(listed, policy) == 0 || removed == nullptr) {
        return listed;
    }

    for (const std::string& requirement : removed->requirements) {
        if (std::ranges::count(closureOf(listed), requirement, &Policy::name) == 0) {
            listed.push_back(requirement);
        }
    }
    return listed;
}

} // namespace diorama
