#include "tests/support/brushwork.h"

#include "engine/brush/components.h"
#include "engine/spatial/loaded_model.h"
#include "engine/spatial/placements.h"
#include <numbers>

namespace diorama {

std::string brushAt(const std::string& id, const glm::vec3& position, const glm::vec3& size,
                    const std::string& fields, const std::string& more) {
    return fmt::format(
        "{{'id': '{}', 'name': '{}', 'policies': ['brush'], 'components': {{'transform': {{'position': "
        "[{}, {}, {}]}}, 'brush': {{'size': [{}, {}, {}], {}}}}}, {}}},",
        id, id, position.x, position.y, position.z, size.x, size.y, size.z, fields, more);
}

Shell::Shell(const World& world, Entity brush) {
    const auto* loaded = world.get<LoadedModel>(brush);
    if (loaded == nullptr || !world.live(brush, world.schema().idOf<Brush>())) {
        return;
    }

    const glm::dmat4 matrix = worldMatrixOf(world, brush);
    for (const Part& part : loaded->model->parts) {
        const Geometry& geometry = *part.geometry;
        const auto corner = [&](std::size_t index) {
            return glm::dvec3(matrix * glm::dvec4(geometry.vertices[geometry.indices[index]].position, 1));
        };
        const std::size_t second = glm::determinant(matrix) < 0 ? 2 : 1;
        for (std::size_t index = 0; index < geometry.indices.size(); index += 3) {
            triangles.push_back({corner(index), corner(index + second), corner(index + 3 - second)});
        }
    }
}

double Shell::volume() const {
    double sum = 0;
    for (const auto& [a, b, c] : triangles) {
        const glm::dvec3& apex = triangles.front().front();
        sum += glm::dot(a - apex, glm::cross(b - apex, c - apex)) / 6;
    }
    return sum;
}

bool Shell::isClosed() const {
    std::map<std::array<double, 6>, int> balance;
    for (const auto& corners : triangles) {
        for (std::size_t index = 0; index < 3; ++index) {
            const glm::dvec3& from = corners.at(index);
            const glm::dvec3& to = corners.at((index + 1) % 3);
            ++balance[{from.x, from.y, from.z, to.x, to.y, to.z}];
            --balance[{to.x, to.y, to.z, from.x, from.y, from.z}];
        }
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

double Shell::windingAround(const glm::dvec3& point) const {
    double solidAngle = 0;
    for (const auto& corners : triangles) {
        const glm::dvec3 a = glm::normalize(corners[0] - point);
        const glm::dvec3 b = glm::normalize(corners[1] - point);
        const glm::dvec3 c = glm::normalize(corners[2] - point);
        solidAngle += 2 * std::atan2(glm::dot(a, glm::cross(b, c)),
                                     1 + glm::dot(a, b) + glm::dot(b, c) + glm::dot(c, a));
    }
    return solidAngle / (4 * std::numbers::pi);
}

double brushVolumeOf(const World& world) {
    double sum = 0;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        sum += Shell(world, entity).volume();
    }
    return sum;
}

} // namespace diorama
