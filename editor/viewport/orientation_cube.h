#pragma once

#include "editor/extension/sketch.h"
#include "editor/viewport/orbit_camera.h"

namespace diorama {

/// The cube in the corner that shows which way the camera looks. A click on a face looks from that side.
class OrientationCube {
public:
    explicit OrientationCube(const Projector& projector);

    /// Its faces count from 0. The caption below it is the last part, and switches perspective.
    std::optional<std::size_t> partAt(glm::vec2 pixel) const;
    void click(std::size_t part, OrbitCamera& camera) const;
    void draw(Sketch& sketch, glm::vec2 pointer) const;

private:
    struct Face {
        int axis;
        bool positive;
        float facing;
        Sketch::Points corners;
    };

    std::vector<Face> faces_;
    glm::vec2 caption_;
    bool orthographic_;
};

} // namespace diorama
