#include "assets/model.h"

namespace diorama {

Aabb tightBounds(const Model& model, const glm::mat4& matrix) {
    Aabb bounds;
    for (const Part& part : model.parts) {
        const glm::mat4 placement = matrix * part.placement;
        for (const Vertex& vertex : part.geometry->vertices) {
            bounds.add(placement * glm::vec4(vertex.position, 1));
        }
    }
    return bounds;
}

} // namespace diorama
