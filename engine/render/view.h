#pragma once

#include "engine/schema/color.h"
#include "engine/schema/entity.h"
#include "engine/spatial/resolution.h"
#include "engine/spatial/shapes.h"
#include "engine/spatial/transform.h"
#include <functional>

namespace diorama {

class World;

enum class Shading : unsigned char { Lit, Unlit, Wireframe };

/// Says which entities to leave out. An empty one leaves none out.
using EntityFilter = std::function<bool(Entity)>;

/// One way of looking at a World.
struct View {
    /// The eye's placement, without scale.
    glm::mat4 pose{1};
    glm::mat4 projection{1};
    /// x, y, width and height, in pixels from the bottom left.
    glm::ivec4 area{0, 0, 1, 1};
    /// In place of the sky.
    std::optional<Color> background;

    Shading shading = Shading::Lit;
    EntityFilter hides;

    /// For an eye that stands back further than the scene's lights expect.
    float leastShadowDistance = 0;

    /// It is drawn into the picture that is there, and is hidden by what is nearer in that.
    bool keepsPicture = false;

    /// These two trade quality for speed. With either, the picture keeps no depth of the view.
    float renderScale = 1;
    bool antialias = true;

    bool isOrthographic() const { return projection[3][3] != 0; }
    glm::vec3 eye() const { return pose[3]; }
    glm::mat4 viewProjection() const { return projection * glm::inverse(pose); }

    Resolution resolution() const { return {pose, projection, area.w}; }

    /// Through a point from (-1, -1) at the bottom left to (1, 1). Its direction has unit length.
    Ray rayThrough(glm::vec2 point) const;
};

/// Where cameras draw.
class Canvas {
public:
    virtual ~Canvas() = default;

    virtual glm::ivec2 size() const = 0;
    virtual void draw(const World& world, const View& view) = 0;
};

} // namespace diorama
