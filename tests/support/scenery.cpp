#include "tests/support/scenery.h"

namespace diorama {

namespace {

std::string listOf(const glm::vec3& vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

} // namespace

std::string placed(const std::string& id, const std::string& policy, const glm::vec3& position,
                   const std::string& fields, const glm::vec3& rotation) {
    return fmt::format("{{'id': '{0}', 'name': '{0}', 'policies': ['{1}', 'spatial'], 'components': "
                       "{{'transform': {{'position': {2}, "
                       "'rotation': {3}}}, '{1}': {{{4}}}}}}}",
                       id, policy, listOf(position), listOf(rotation), fields);
}

std::string slab(const std::string& id, const glm::vec3& position, const glm::vec3& size,
                 const std::string& material) {
    return fmt::format("{{'id': '{0}', 'name': '{0}', 'policies': ['render'], 'components': {{'transform': "
                       "{{'position': {1}, 'scale': {2}}}, "
                       "'material': {{{3}{4}}}}}}}",
                       id, listOf(position), listOf(size),
                       material.find("'roughness'") == std::string::npos ? "'roughness': 1, " : "", material);
}

Names redRoom() {
    return {slab("floor", {0, -0.1f, 0}, {6.4f, 0.2f, 6.4f}),
            slab("ceiling", {0, 3.1f, 0}, {6.4f, 0.2f, 6.4f}),
            slab("red", {-3.1f, 1.5f, 0}, {0.2f, 3, 6.4f}, "'color': '#d02020'"),
            slab("north", {0, 1.5f, -3.1f}, {6.4f, 3, 0.2f}),
            slab("south", {0, 1.5f, 3.1f}, {6.4f, 3, 0.2f}),
            slab("sill", {3.1f, 0.5f, 0}, {0.2f, 1, 6.4f}),
            slab("lintel", {3.1f, 2.7f, 0}, {0.2f, 0.6f, 6.4f}),
            slab("left", {3.1f, 1.5f, -2.1f}, {0.2f, 3, 2.2f}),
            slab("right", {3.1f, 1.5f, 2.1f}, {0.2f, 3, 2.2f}),
            slab("shutter", {3.1f, 1.7f, 0}, {0.2f, 1.6f, 2.2f})};
}

} // namespace diorama
