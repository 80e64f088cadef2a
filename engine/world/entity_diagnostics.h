#pragma once

#include "engine/world/world.h"

namespace diorama {

/// `path` leads from the entity to the component or the field that is at fault.
inline Diagnostic errorOn(const World& world, Entity entity, Path path, std::string message,
                          std::string fix = {}) {
    return {.entity = world.id(entity),
            .entityName = world.name(entity),
            .path = std::move(path),
            .message = std::move(message),
            .fix = std::move(fix)};
}

inline Diagnostic warningOn(const World& world, Entity entity, Path path, std::string message,
                            std::string fix = {}) {
    Diagnostic diagnostic = errorOn(world, entity, std::move(path), std::move(message), std::move(fix));
    diagnostic.severity = Severity::Warning;
    return diagnostic;
}

} // namespace diorama
