#pragma once

#include "engine/scene/scene_entity.h"

#include <QString>

#include <glm/glm.hpp>

namespace diorama {

/// An entity to start from.
struct Preset {
    SceneEntity entity;
    QString icon;
    /// Above the place where it is created, so that it stands on the ground.
    float height = 0;
    /// A field that must name a file, which the user is asked for.
    Path asset;
    bool hasPlace = true;

    SceneEntity placedAt(glm::vec3 ground) const;
};

/// In groups, for a menu.
std::vector<std::vector<Preset>> presetGroups();

} // namespace diorama
