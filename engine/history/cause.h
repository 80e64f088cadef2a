#pragma once

#include "engine/world/world.h"

namespace diorama {

/// A copy of a Doer that owns its texts, so that it can be kept after the change.
struct Cause {
    Cause(const Doer& doer, const World& world);

    bool isThatOf(const Doer& doer) const {
        return line == doer.line && entity == doer.entity && kind == doer.kind && file == doer.file &&
               name == doer.name;
    }

    /// "by lever.lua:3 on 'Lever'"
    std::string text() const;

    /// "lever.lua:3", or empty.
    std::string place() const;

    Doer::Kind kind;
    int line;
    Entity entity;
    std::string name;
    std::string file;
    std::string entityId;
    std::string entityLabel;
};

using SharedCause = std::shared_ptr<const Cause>;

} // namespace diorama
