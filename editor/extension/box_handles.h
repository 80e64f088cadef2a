#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// Gives the edits for a box's new middle and size, in its own space.
using BoxResize = std::function<Edits(const glm::vec3& centre, const glm::vec3& size)>;

/// Adds a handle for each face of a box that `matrix` places. Dragging one leaves the opposite face where it
/// is.
void addBoxHandles(const glm::mat4& matrix, const glm::vec3& centre, const glm::vec3& size,
                   const BoxResize& resize, const PointHandle& style, std::vector<PointHandle>& out);

/// For a box about the entity's origin whose size is a field. Dragging a face moves the opposite one too, so
/// that the origin stays.
void addSizeHandles(const World& world, Entity entity, const Path& field, const glm::vec3& size,
                    std::vector<PointHandle>& out);

/// Draws a box's edges, and writes its size in the world beside the three that are nearest to the eye.
void drawDimensions(Sketch& sketch, const Projector& projector, const glm::mat4& matrix,
                    const glm::vec3& size, const QColor& color);

} // namespace diorama
