#pragma once

#include "engine/schema/descriptions.h"

namespace diorama {

/// What an override does to a member's policies. Those that it doesn't name follow the prefab.
struct PolicyChange {
    Names add;
    Names remove;

    /// Nothing unless it is {"add": [...], "remove": [...]}, of which either may be left out.
    static std::optional<PolicyChange> from(const Value& value);

    /// The change that makes `wanted` of the prefab's policies. It keeps what still holds of this one, since
    /// an override stays one even while the prefab agrees.
    PolicyChange leadingTo(const Names& wanted, const Names& prefab) const;

    /// This one, then `next`.
    PolicyChange then(const PolicyChange& next) const;

    Names appliedTo(Names policies) const;

    bool empty() const { return add.empty() && remove.empty(); }
    Value value() const;
};

} // namespace diorama
