#include "editor/source/keep_placement.h"

#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"

namespace diorama {
namespace {

bool isClose(const glm::vec3& a, const glm::vec3& b) {
    return glm::length(a - b) <= 1e-4f * std::max(glm::length(a), glm::length(b));
}

bool sameAxes(const glm::mat4& a, const glm::mat4& b) {
    return isClose(a[0], b[0]) && isClose(a[1], b[1]) && isClose(a[2], b[2]);
}

/// Wipes off the crumbs of arithmetic, so that the file says 90 and not 89.99999.
glm::vec3 tidied(const glm::vec3& vector) {
    const glm::vec3 rounded = glm::round(glm::dvec3(vector) * 1e4) / 1e4;
    const glm::vec3 crumbs = glm::max(glm::abs(vector), 1.0f) * 2e-6f;
    return glm::mix(vector, rounded, glm::lessThanEqual(glm::abs(vector - rounded), crumbs));
}

Kept keepOwnPlacement(const EntitySource& source, Entity entity, const glm::mat4& correction, Edits& out) {
    const World& world = source.world();
    for (const Diagnostic& problem : source.problemsOf(world.id(entity))) {
        if (problem.severity == Severity::Error && pathText(problem.path).starts_with("transform")) {
            return Kept::NotWithWrongValue;
        }
    }

    const Transform& old = *world.get<Transform>(entity);
    const glm::mat4 wanted = correction * old.matrix();
    const Transform fitted = Transform::fromMatrix(wanted);

    const auto set = [&](const char* field, const glm::vec3& was, const glm::vec3& value) {
        if (const glm::vec3 tidy = tidied(value); tidy != was) {
            out.emplace_back(SetValue{world.id(entity), fieldPath("transform", field),
                                      Value::list({tidy.x, tidy.y, tidy.z})});
        }
    };

    set("position", old.position, fitted.position);
    if (!sameAxes(correction, glm::mat4(1))) {
        set("rotation", old.rotation, fitted.rotation);
        set("scale", old.scale, fitted.scale);
    }
    return sameAxes(fitted.matrix(), wanted) ? Kept::Exactly : Kept::OnlyPosition;
}

} // namespace

Kept keepPlacement(const EntitySource& source, Entity entity, Entity newParent, Edits& out) {
    const World& world = source.world();
    const glm::mat4 from = worldMatrixOf(world, world.parent(entity));
    const glm::mat4 to = worldMatrixOf(world, newParent);
    if (from == to || glm::determinant(to) == 0) {
        return from == to ? Kept::Exactly : Kept::NotInFlatParent;
    }

    // An entity without a transform passes the change on to the nearest ones below it that have one.
    const glm::mat4 correction = glm::inverse(glm::dmat4(to)) * glm::dmat4(from);
    Kept worst = Kept::Exactly;
    for (Entity below = entity; below;) {
        if (world.get<Transform>(below) != nullptr) {
            worst = std::max(worst, keepOwnPlacement(source, below, correction, out));
            below = world.nextSkippingChildren(below, entity);
        } else {
            below = world.next(below, entity);
        }
    }
    return worst;
}

} // namespace diorama
