#pragma once

#include "assets/model.h"
#include "engine/schema/field.h"
#include "engine/spline/polyline.h"

namespace diorama {

// Authored. spline_feature.cpp describes each field.

struct SplinePoint {
    glm::vec3 position{0};
};

enum class SplineShape : std::uint8_t { None, Repeat, Bend, Strip };

struct Spline {
    std::vector<SplinePoint> points;
    bool closed = false;

    SplineShape shape = SplineShape::None;
    std::string source = "builtin:box";
    std::optional<float> spacing;
    float scale = 1;
    float turn = 0;
    float width = 4;
    glm::vec3 offset{0};
    bool upright = true;
    bool onGround = false;
    bool solid = false;

    bool flatten = false;
    float shoulder = 4;
};

enum class Ending : std::uint8_t { Loop, Stop, Return };

struct Follower {
    EntityRef spline;
    float speed = 2;
    float distance = 0;
    Ending ending = Ending::Loop;
    bool faces = true;
};

// Derived.

/// In the entity's own space.
struct SplineCurve {
    Polyline line;

    /// What is repeated or bent.
    std::shared_ptr<const Model> source;
};

/// Its system changes it whenever the ground below has changed.
struct SplineGround {};

} // namespace diorama
