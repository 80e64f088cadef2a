#include "engine/physics/body_table.h"

namespace diorama {

BodyPart* BodyTable::partOf(Entity entity) const {
    const auto* part = parts_.find(entity);
    return part != nullptr ? part->get() : nullptr;
}

EntityBody* BodyTable::bodyOf(Entity entity) const {
    const auto* body = bodies_.find(entity);
    return body != nullptr ? body->get() : nullptr;
}

EntityBody& BodyTable::ensureBody(Entity entity) {
    if (!bodies_.contains(entity)) {
        bodies_.put(entity, std::make_unique<EntityBody>());
        bodyOf(entity)->entity = entity;
    }
    return *bodyOf(entity);
}

void BodyTable::addPart(Entity entity, Entity collider, Entity body) {
    EntityBody& owner = ensureBody(body);
    parts_.put(entity, std::make_unique<BodyPart>(BodyPart{entity, collider, &owner}));
    owner.parts.push_back(partOf(entity));
    owner.needsBuilding = true;
}

void BodyTable::removePart(Entity entity) {
    BodyPart* part = partOf(entity);
    if (part == nullptr) {
        return;
    }

    EntityBody& body = *bodyOf(part->body->entity);
    simulation_.remove(*part);
    std::erase(body.parts, part);
    parts_.remove(entity);
    body.needsBuilding = true;

    if (body.parts.empty()) {
        simulation_.remove(body);
        body.enteredAt.reset();
        if (!body.keepsMotion) {
            bodies_.remove(body.entity);
        }
    }
}

void BodyTable::removeParts(Entity body) {
    while (bodyOf(body) != nullptr && !bodyOf(body)->parts.empty()) {
        removePart(bodyOf(body)->parts.back()->entity);
    }
}

void BodyTable::removeBody(Entity entity) {
    removeParts(entity);
    bodies_.remove(entity);
}

} // namespace diorama
