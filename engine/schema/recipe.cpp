#include "engine/schema/recipe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace diorama {
namespace {

template <class Range, class T>
bool contains(const Range& range, const T& item) {
    return std::ranges::find(range, item) != std::ranges::end(range);
}

class Resolver {
public:
    Resolver(const Schema& schema, const std::vector<const Policy*>& allowed, const Names& listed)
        : schema_(schema), allowed_(allowed), listed_(listed) {}

    Recipe resolve() && {
        recipe_.listed = listed_;
        gatherPolicies();
        checkConflicts();
        gatherParts();
        for (const InitTransform* transform : candidates_) {
            order(*transform);
        }

        std::ranges::sort(recipe_.components);
        for (const ComponentId component : recipe_.components) {
            if (!schema_.components[component].derived || recipe_.producerOf(component) == nullptr) {
                recipe_.underived.push_back(component);
            }
        }
        for (const InitTransform* transform : recipe_.transforms) {
            std::ranges::copy(transform->inputs, std::back_inserter(recipe_.inputs));
        }
        return std::move(recipe_);
    }

private:
    void report(std::string message, std::string fix = {}) {
        recipe_.problems.push_back(
            {.path = {"policies"}, .message = std::move(message), .fix = std::move(fix)});
    }

    void gatherPolicies() {
        Names usable;
        for (const std::string& name : listed_) {
            const Policy* policy = schema_.policies.find(name);
            if (policy == nullptr) {
                report(fmt::format("unknown policy '{}'", name), fixForUnknown(name));
            } else if (!contains(allowed_, policy)) {
                report(fmt::format("the project does not allow the policy '{}'", name),
                       "add it to \"policies\" in diorama.json");
            } else {
                usable.push_back(name);
            }
        }
        recipe_.policies = schema_.closureOf(usable);
    }

    /// People also name a component where they mean the policy that brings it.
    std::string fixForUnknown(const std::string& name) const {
        for (const Policy& policy : schema_.policies) {
            if (contains(policy.components, name)) {
                return fmt::format("did you mean '{}', which brings that component?", policy.name);
            }
        }
        return schema_.policies.suggestionFor(name);
    }

    std::string withOrigin(const Policy& policy) const {
        if (contains(listed_, policy.name)) {
            return fmt::format("'{}'", policy.name);
        }
        return fmt::format("'{}' (required by '{}')", policy.name, recipe_.requirersOf(policy).front());
    }

    void checkConflicts() {
        const auto& policies = recipe_.policies;
        for (std::size_t i = 0; i < policies.size(); ++i) {
            for (std::size_t j = i + 1; j < policies.size(); ++j) {
                const Policy& first = *policies[i];
                const Policy& second = *policies[j];
                if (contains(first.conflicts, second.name) || contains(second.conflicts, first.name)) {
                    report(
                        fmt::format("the policy {} conflicts with {}", withOrigin(first), withOrigin(second)),
                        "remove one of them");
                }
            }
        }
    }

    template <class T>
    std::vector<const T*> lookUp(const Policy& policy, const Names& names, const Catalog<T>& catalog,
                                 const char* kind) {
        std::vector<const T*> found;
        for (const std::string& name : names) {
            if (const T* item = catalog.find(name)) {
                found.push_back(item);
            } else {
                report(fmt::format("the policy '{}' names the unknown {} '{}'", policy.name, kind, name),
                       catalog.suggestionFor(name));
            }
        }
        return found;
    }

    void gatherParts() {
        for (const Policy* policy : recipe_.policies) {
            lookUp(*policy, policy->requirements, schema_.policies, "policy");
            lookUp(*policy, policy->systems, schema_.systems, "system");
            for (const auto* component :
                 lookUp(*policy, policy->components, schema_.components, "component")) {
                addComponent(component->id);
            }
            for (const auto* transform :
                 lookUp(*policy, policy->transforms, schema_.transforms, "init transform")) {
                addCandidate(*transform);
            }
        }
    }

    void addComponent(ComponentId component) {
        if (!recipe_.has(component)) {
            recipe_.components.push_back(component);
        }
    }

    void addCandidate(const InitTransform& transform) {
        if (contains(candidates_, &transform)) {
            return;
        }

        for (const ComponentId output : transform.outputs) {
            if (const auto rival = producers_.find(output); rival != producers_.end()) {
                report(fmt::format("the init transforms '{}' and '{}' both produce '{}'", rival->second->name,
                                   transform.name, schema_.components[output].name));
                return;
            }
        }

        candidates_.push_back(&transform);
        for (const ComponentId output : transform.outputs) {
            producers_[output] = &transform;
            addComponent(output);
        }
    }

    void order(const InitTransform& transform) {
        if (contains(recipe_.transforms, &transform)) {
            return;
        }
        if (const auto start = std::ranges::find(trail_, transform.name); start != trail_.end()) {
            report(fmt::format("init transforms form a cycle, each needing the next: {} -> {}",
                               fmt::join(start, trail_.end(), " -> "), transform.name));
            return;
        }

        trail_.push_back(transform.name);
        for (const ComponentId input : transform.inputs) {
            const ComponentType& type = schema_.components[input];
            if (const auto producer = producers_.find(input); producer != producers_.end()) {
                order(*producer->second);
            } else if (!recipe_.has(input) && std::ranges::count(transform.optionalInputs, input) == 0) {
                report(fmt::format("the init transform '{}' needs '{}', which nothing provides",
                                   transform.name, type.name),
                       fixForMissing(type));
            }
        }
        trail_.pop_back();
        recipe_.transforms.push_back(&transform);
    }

    std::string fixForMissing(const ComponentType& type) const {
        const auto produces = [&](const std::string& name) {
            const InitTransform* transform = schema_.transforms.find(name);
            return transform != nullptr && contains(transform->outputs, type.id);
        };

        for (const Policy* policy : allowed_) {
            if (type.derived ? std::ranges::any_of(policy->transforms, produces)
                             : contains(policy->components, type.name)) {
                return fmt::format("add the policy '{}'", policy->name);
            }
        }
        return {};
    }

    const Schema& schema_;
    const std::vector<const Policy*>& allowed_;
    const Names& listed_;
    Recipe recipe_;
    std::vector<const InitTransform*> candidates_;
    std::map<ComponentId, const InitTransform*> producers_;
    Names trail_;
};

} // namespace

bool Recipe::has(ComponentId component) const {
    return contains(components, component);
}

bool Recipe::has(const Policy& policy) const {
    return contains(policies, &policy);
}

const InitTransform* Recipe::producerOf(ComponentId component) const {
    for (const InitTransform* transform : transforms) {
        if (contains(transform->outputs, component)) {
            return transform;
        }
    }
    return nullptr;
}

Names Recipe::requirersOf(const Policy& policy) const {
    Names names;
    for (const Policy* other : policies) {
        if (contains(other->requirements, policy.name)) {
            names.push_back(other->name);
        }
    }
    return names;
}

RecipeBook::RecipeBook(const Schema& schema, const std::optional<Names>& allowed) : schema_(schema) {
    const std::vector<const Policy*> closure = schema.closureOf(allowed.value_or(Names()));
    for (const Policy& policy : schema.policies) {
        if (!allowed || contains(closure, &policy)) {
            allowed_.push_back(&policy);
        }
    }
}

const Recipe& RecipeBook::resolve(const Names& policies) const {
    if (latest_ == nullptr || latest_->listed != policies) {
        const auto known = recipes_.find(policies);
        latest_ =
            known != recipes_.end()
                ? &known->second
                : &recipes_.emplace(policies, Resolver(schema_, allowed_, policies).resolve()).first->second;
    }
    return *latest_;
}

} // namespace diorama
