#include "assets/model.h"

namespace diorama {

Model modelOf(Geometry geometry, Finish finish) {
    const Aabb bounds = geometry.bounds();
    return {{{.geometry = std::make_shared<const Geometry>(std::move(geometry)),
              .finish = std::make_shared<const Finish>(std::move(finish)),
              .bounds = bounds}},
            bounds};
}

} // namespace diorama
