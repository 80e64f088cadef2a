#include "engine/render/components.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

glm::mat4 Lens::projection(float aspect) const {
    return glm::perspective(glm::radians(settings.fov), aspect, settings.nearPlane, settings.farPlane);
}

} // namespace diorama
