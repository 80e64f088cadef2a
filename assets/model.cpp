#include "assets/model.h"

namespace diorama {

Model modelOf(Geometry geometry, PbrMaterial material) {
    const Aabb bounds = geometry.bounds();
    return {{{.geometry = std::make_shared<const Geometry>(std::move(geometry)),
              .material = std::make_shared<const PbrMaterial>(std::move(material)),
              .bounds = bounds}},
            bounds};
}

} // namespace diorama
