#include "tests/support/yard.h"

#include "engine/spatial/placements.h"

#include <QByteArray>

namespace diorama {
namespace {

std::string entityText(const std::string& id, const std::string& policies, const std::string& transform,
                       const std::string& components, const std::string& parent) {
    return fmt::format(
        ", {{'id': '{0}', 'name': '{0}', {1}'policies': [{2}], 'components': {{'transform': {{{3}}}{4}}}}}",
        id, parent.empty() ? "" : "'parent': '" + parent + "', ", policies, transform,
        components.empty() ? "" : ", " + components);
}

Playing::Files withScript(Playing::Files files, const std::string& script) {
    files["a.lua"] = script;
    return files;
}

} // namespace

std::string thing(const std::string& id, const std::string& policy, const std::string& transform,
                  const std::string& components, const std::string& parent) {
    return entityText(id, "'render', 'script', '" + policy + "'", transform, components, parent);
}

std::string group(const std::string& id, const std::string& policy, const std::string& transform,
                  const std::string& components, const std::string& parent) {
    return entityText(id, "'script', '" + policy + "'", transform, components, parent);
}

std::string ball(const std::string& id, const std::string& position, double width,
                 const std::string& rigidbody) {
    return group(
        id, "rigidbody", "'position': " + position,
        fmt::format("'collider': {{'shape': 'sphere', 'size': [{0}, {0}, {0}]}}, 'rigidbody': {{{1}}}, {2}",
                    width, rigidbody, kScripted));
}

std::string walker(const std::string& at, const std::string& parent) {
    return thing("hero", "character", "'position': " + at,
                 "'mesh': {'source': 'builtin:capsule'}, 'collider': {'shape': 'capsule'}, " +
                     std::string(kScripted),
                 parent);
}

std::string gridGltf(int squares, float width, float hills) {
    std::vector<glm::vec3> corners;
    for (int square = 0; square < squares * squares; ++square) {
        for (const glm::ivec2 corner : {glm::ivec2(0, 0), {0, 1}, {1, 0}, {1, 0}, {0, 1}, {1, 1}}) {
            const glm::vec2 place =
                glm::vec2(glm::ivec2(square / squares, square % squares) + corner - squares / 2) * width;
            corners.emplace_back(place.x, hills * std::sin(place.x * 0.7f) * std::cos(place.y * 0.5f),
                                 place.y);
        }
    }

    const QByteArray bytes(reinterpret_cast<const char*>(corners.data()), std::ssize(corners) * 12);
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}], "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": {1}, "type": "VEC3"}}],
"buffers": [{{"byteLength": {0}, "uri": "data:application/octet-stream;base64,{2}"}}]}})",
        bytes.size(), corners.size(), bytes.toBase64().toStdString());
}

Yard::Yard(const std::string& things, const std::string& script, const std::string& ground, Files files)
    : Playing((ground + things).substr((ground + things).find('{')), withScript(std::move(files), script)) {}

Names Yard::play(double seconds, double frameRate, const std::function<void()>& afterFrame) {
    while (seconds > 1e-9) {
        const double frame =
            frameRate > 0 ? 1 / frameRate : 0.005 + 0.045 * static_cast<double>(jitter_() % 1000) / 1000;
        world().step(seconds < frame + 1e-9 ? seconds : frame);
        seconds -= frame;
        if (afterFrame) {
            afterFrame();
        }
    }
    return run(0);
}

glm::vec3 Yard::placeOf(const std::string& id) const {
    return worldMatrixOf(world(), (*this)[id])[3];
}

Datum Yard::call(const std::string& function, const std::string& id, const Datum& argument,
                 const Datum& second) const {
    const std::array<Datum, 3> arguments{(*this)[id], argument, second};
    std::array<Datum, 1> results;
    world().schema().functions.find(function)->call(world(), arguments, results);
    return results.front();
}

void Yard::setEnabled(const std::string& id, const std::string& component, bool enabled) const {
    world().setEnabled((*this)[id], world().schema().authored(component)->id, enabled);
}

std::string mismatch(const glm::vec3& got, const glm::vec3& wanted, float within) {
    return glm::distance(got, wanted) <= within ? ""
                                                : fmt::format("({}, {}, {}) is not ({}, {}, {})", got.x,
                                                              got.y, got.z, wanted.x, wanted.y, wanted.z);
}

std::string mismatch(double got, double wanted, double within) {
    return std::abs(got - wanted) <= within ? "" : fmt::format("{} is not {}", got, wanted);
}

} // namespace diorama
