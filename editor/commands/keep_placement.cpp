#include "editor/commands/keep_placement.h"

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

/// Takes out rounding errors, so that the file says 90 and not 89.99999.
glm::vec3 tidied(const glm::vec3& vector) {
    const glm::vec3 rounded = glm::round(glm::dvec3(vector) * 1e4) / 1e4;
    const glm::vec3 tolerance = glm::max(glm::abs(vector), 1.0f) * 2e-6f;
    return glm::mix(vector, rounded, glm::lessThanEqual(glm::abs(vector - rounded), tolerance));
}

Kept keepOwnPlacement(const EntitySource& source, Entity entity, const glm::mat4& correction, Edits& out) {
    if (hasWrongTransform(source, entity)) {
        return Kept::NotWithWrongValue;
    }

    // Mirroring and flattening are taken out first, so that they stay on the axes where the author put them.
    const Transform& old = *source.world().get<Transform>(entity);
    const glm::vec3 signs = glm::sign(old.scale);
    const glm::mat4 wanted =
        correction *
        Transform{old.position, old.rotation, glm::abs(old.scale) + 1.0f - glm::abs(signs)}.matrix();
    const Transform fitted = Transform::fromMatrix(wanted);

    Transform kept = old;
    kept.position = fitted.position;
    if (!sameAxes(correction, glm::mat4(1))) {
        kept.rotation = Transform::anglesNear(Transform{.rotation = fitted.rotation}.matrix(), old.rotation);
        kept.scale = fitted.scale * signs;
    }

    setTransform(source.authored(source.world().id(entity)), old, kept, out);
    return sameAxes(fitted.matrix(), wanted) ? Kept::Exactly : Kept::OnlyPosition;
}

} // namespace

Kept keepPlacement(const EntitySource& source, Entity entity, const glm::mat4& to, Edits& out) {
    const World& world = source.world();
    const glm::mat4 from = frameOf(world, entity);
    if (from == to || glm::determinant(to) == 0) {
        return from == to ? Kept::Exactly : Kept::NotInFlatParent;
    }

    const glm::mat4 correction = glm::inverse(glm::dmat4(to)) * glm::dmat4(from);
    Kept worst = Kept::Exactly;
    for (const Entity part : placedPartsOf(world, entity)) {
        worst = std::max(worst, keepOwnPlacement(source, part, correction, out));
    }
    return worst;
}

std::vector<Entity> placedPartsOf(const World& world, Entity entity) {
    std::vector<Entity> parts;
    for (Entity below = entity; below;) {
        const bool isPlaced = world.get<Transform>(below) != nullptr;
        if (isPlaced) {
            parts.push_back(below);
        }
        below = isPlaced ? world.nextSkippingChildren(below, entity) : world.next(below, entity);
    }
    return parts;
}

bool hasWrongTransform(const EntitySource& source, Entity entity) {
    return std::ranges::any_of(source.problemsOf(source.world().id(entity)), [](const Diagnostic& problem) {
        return problem.severity == Severity::Error &&
               (problem.path == Path{kComponentsKey} ||
                (problem.path.size() > 1 && problem.path[1] == "transform"));
    });
}

void setTransform(const SceneEntity& authored, const Transform& from, const Transform& to, Edits& out) {
    const auto set = [&](const char* field, const glm::vec3& was, const glm::vec3& value) {
        const Value written = authored.components["transform"][field];
        const glm::vec3 tidy = tidied(value);
        const auto isKept = [&](int lane) {
            return value[lane] == was[lane] || tidy[lane] == was[lane] || !std::isfinite(value[lane]);
        };
        const auto lane = [&](int index) {
            return !isKept(index) ? Value(tidy[index])
                                  : (written.isList() ? written.items()[index] : Value(was[index]));
        };

        if (!isKept(0) || !isKept(1) || !isKept(2)) {
            out.emplace_back(SetValue{authored.id, fieldPath("transform", field),
                                      Value::list({lane(0), lane(1), lane(2)})});
        }
    };

    set("position", from.position, to.position);
    set("rotation", from.rotation, to.rotation);
    set("scale", from.scale, to.scale);
}

Value roundedValue(const glm::vec3& vector) {
    const glm::vec3 rounded = glm::round(glm::dvec3(vector) * 1e4) / 1e4 + 0.0;
    return Value::numbers({&rounded.x, 3});
}

void writeTransform(SceneEntity& entity, const Transform& transform) {
    for (const auto& [name, member] : {std::pair("position", &Transform::position),
                                       {"rotation", &Transform::rotation},
                                       {"scale", &Transform::scale}}) {
        if (const Value value = roundedValue(transform.*member); value != roundedValue(Transform().*member)) {
            entity.set(fieldPath("transform", name), value);
        }
    }
}

} // namespace diorama
