#pragma once

#include "assets/aabb.h"

namespace diorama {

// Authored. navigation_feature.cpp describes each field.

struct NavigationArea {
    glm::vec3 size{64, 20, 64};
    float radius = 0.4f;
    float height = 1.8f;
    float step = 0.35f;
    float slope = 45;

    bool operator==(const NavigationArea&) const = default;
};

} // namespace diorama
