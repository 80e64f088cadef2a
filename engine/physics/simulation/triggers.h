#pragma once

#include "engine/physics/simulation/space.h"

#include <map>

namespace diorama {

/// Knows which triggers overlap which solids. It looks again only at what has moved or changed.
class Triggers {
public:
    explicit Triggers(const Space& space) : space_(space) {}

    /// The entity's part is new, gone, reshaped or elsewhere.
    void outdate(Entity entity) { outdated_.push_back(entity); }

    /// Adds what has overlapped at any moment of the step.
    void step(std::span<Body* const> moving, std::vector<Touch>& touches);

private:
    struct Overlap {
        Touch touch;

        /// Not if they only passed through each other.
        bool lasts = false;
    };

    /// By the entities of the trigger and of the solid.
    using Overlaps = std::map<std::pair<Entity, Entity>, Overlap>;

    void test(const BodyPart& trigger, const BodyPart& solid, const Overlaps& before);

    const Space& space_;
    Overlaps overlaps_;
    std::vector<Entity> outdated_;
};

} // namespace diorama
