#pragma once

#include "engine/schema/schema.h"

#include <map>

namespace diorama {

/// How to build an entity that has a certain list of policies. With problems, it holds what still makes
/// sense.
struct Recipe {
    /// As they were asked for.
    Names listed;
    /// Each after those that it requires.
    std::vector<const Policy*> policies;
    /// In the Schema's order, derived ones too.
    std::vector<ComponentId> components;
    /// Each after those that make its inputs.
    std::vector<const InitTransform*> transforms;
    Diagnostics problems;

    /// The components that no transform derives, and those that one reads.
    std::vector<ComponentId> underived;
    std::vector<ComponentId> inputs;

    bool has(ComponentId component) const;
    bool has(const Policy& policy) const;

    /// The transform that makes a component, or null.
    const InitTransform* producerOf(ComponentId component) const;

    /// The policies here that name `policy` as a requirement.
    Names requirersOf(const Policy& policy) const;
};

/// Resolves each distinct list of policies once.
class RecipeBook {
public:
    /// `allowed` limits the policies to these and what they require.
    explicit RecipeBook(const Schema& schema, const std::optional<Names>& allowed = std::nullopt);

    /// The result lives as long as this book.
    const Recipe& resolve(const Names& policies) const;

    const std::vector<const Policy*>& allowedPolicies() const { return allowed_; }

private:
    const Schema& schema_;
    std::vector<const Policy*> allowed_;
    mutable std::map<Names, Recipe> recipes_;

    /// Neighbours in a scene mostly have the same policies.
    mutable const Recipe* latest_ = nullptr;
};

} // namespace diorama
