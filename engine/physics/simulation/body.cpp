#include "engine/physics/simulation/body.h"

#include <algorithm>
#include <ranges>

namespace diorama {

Volume BodyPart::boundsAt(double time) const {
    return shape.boundsAt(body->poseAt(time));
}

Volume BodyPart::sweptBounds() const {
    Volume swept = boundsAt(kPhysicsStep);
    double bulge = 0;
    for (const Sweep& sweep : body->sweeps) {
        swept = merged(swept, shape.boundsAt(sweep.pose));

        // An arc stands out from its chord.
        const double angle = sweep.spin.length() * (kPhysicsStep - sweep.start);
        bulge = std::max(bulge, lever * std::min(angle * angle / 8, 2.0));
    }

    if (lag) {
        swept = merged(swept, shape.boundsAt(body->poseAt(0) * *lag));
        bulge += lever / 2;
    }
    return expanded(swept, bulge);
}

bool BodyPart::meets(const BodyPart& other) const {
    const auto isPartner = [](const Body& own, const Body& partner) {
        return std::ranges::count(own.partners, partner.entity) > 0;
    };
    if (!isTrigger && !other.isTrigger && (isPartner(*body, *other.body) || isPartner(*other.body, *body))) {
        return false;
    }
    return body != other.body && collider != other.collider &&
           std::ranges::count(ignoredLayers, other.layer) == 0 &&
           std::ranges::count(other.ignoredLayers, layer) == 0;
}

Sweep Body::sweepAt(double time) const {
    for (const Sweep& sweep : sweeps | std::views::reverse) {
        if (sweep.start <= time) {
            return sweep;
        }
    }
    return {sweeps.empty() ? pose : sweeps.front().pose};
}

void Body::applyImpulse(const btVector3& impulse, const btVector3& point) {
    velocity += impulse / mass;
    applyAngularImpulse((point - pose.getOrigin()).cross(impulse));
}

void Body::applyAngularImpulse(const btVector3& impulse) {
    if (!inertia.isZero()) {
        spin += pose.getBasis() * (impulse * pose.getBasis() / inertia);
    }
}

} // namespace diorama
