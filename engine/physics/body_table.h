#pragma once

#include "engine/physics/entity_body.h"
#include "engine/physics/simulation/simulation.h"

namespace diorama {

/// Owns the bodies and their parts, each by its entity.
class BodyTable {
public:
    explicit BodyTable(Simulation& simulation) : simulation_(simulation) {}

    /// Null if it has none.
    BodyPart* partOf(Entity entity) const;
    EntityBody* bodyOf(Entity entity) const;

    /// Makes one without parts if there is none.
    EntityBody& ensureBody(Entity entity);

    void addPart(Entity entity, Entity collider, Entity body);

    /// A body leaves the simulation with its last part. It stays in the table if it `keepsMotion`.
    void removePart(Entity entity);
    void removeParts(Entity body);
    void removeBody(Entity entity);

private:
    Simulation& simulation_;
    LiveArray<std::unique_ptr<BodyPart>> parts_;
    LiveArray<std::unique_ptr<EntityBody>> bodies_;
};

} // namespace diorama
