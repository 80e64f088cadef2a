#include "assets/gltf/gltf_loader.h"
#include "tests/fuzz/targets.h"

#include <algorithm>
#include <stdexcept>

namespace diorama {

void fuzzModel(std::string_view bytes) {
    const Result<Model> model = decodeGlb(std::string(bytes));
    if (!model) {
        return;
    }

    // OpenGL would read whatever an index points at.
    for (const Part& part : model->parts) {
        const auto isOutside = [&](std::uint32_t index) { return index >= part.geometry->vertices.size(); };
        if (std::ranges::any_of(part.geometry->indices, isOutside)) {
            throw std::logic_error("an index lies outside the vertices");
        }
    }
}

} // namespace diorama
