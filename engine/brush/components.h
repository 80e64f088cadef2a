#pragma once

#include <cstdint>
#include <glm/glm.hpp>
#include <optional>
#include <vector>

namespace diorama {

// brush_feature.cpp describes each field.

enum class BrushShape : std::uint8_t { Box, Ramp, Stairs, Cylinder, Arch, Outline };

struct OutlinePoint {
    float x = 0;
    float z = 0;
};

struct Brush {
    BrushShape shape = BrushShape::Box;
    glm::vec3 size{1};
    float wall = 0;
    bool roof = true;
    bool subtract = false;
    bool solid = true;
    std::optional<int> steps;
    int sides = 24;
    float thickness = 0.5f;
    std::vector<OutlinePoint> points{{-1, -1}, {0, -1}, {0, 0}, {1, 0}, {1, 1}, {-1, 1}};
};

} // namespace diorama
