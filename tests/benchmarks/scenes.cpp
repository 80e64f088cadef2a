#include "tests/benchmarks/scenes.h"

#include "tests/support/samples.h"

#include <array>
#include <cmath>

namespace diorama {
namespace {

constexpr std::array kModels{"boulder", "bridge", "cloud", "crate", "crystal", "lantern", "pine"};

std::string variedComponents(std::size_t index, glm::vec2 position) {
    const auto any = [&](int salt) { return 0.5 + 0.49 * std::sin(static_cast<double>(index * 10 + salt)); };
    return fmt::format("'policies': ['render'], 'components': {{'transform': {{'position': [{}, {}, {:.5f}], "
                       "'rotation': [{:.5f}, {:.5f}, 0], 'scale': [{:.5f}, 1, {:.5f}]}}, "
                       "'mesh': {{'source': 'builtin:box'}}, 'material': {{'color': [{:.6f}, {:.6f}, 0.5], "
                       "'roughness': {:.6f}, 'metallic': {:.6f}}}}}}},\n",
                       position.x, position.y, any(0), any(1), any(2), any(3), any(4), any(5), any(6), any(7),
                       any(8));
}

/// Of twenty entities, one is an instance of a lantern with its lamp, one is scripted, and nine are solid.
std::string propComponents(std::size_t index, glm::vec2 position) {
    const std::string transform =
        fmt::format("'transform': {{'position': [{}, 0, {}], 'rotation': [0, {}, 0]}}", position.x,
                    position.y, index * 37 % 360);
    if (index % 20 == 19) {
        return "'prefab': 'lantern.scene.json', 'policies': ['spatial'], 'components': {" + transform +
               "}},\n";
    }

    const bool isScripted = index % 20 == 18;
    const char* policy = index % 2 == 1 ? ", 'collider'" : "";
    return fmt::format(
        "'policies': ['render'{}], 'components': {{{}, 'mesh': {{'source': '{}.glb'}}{}}}}},\n",
        isScripted ? ", 'script'" : policy, transform, kModels.at(index % kModels.size()),
        isScripted ? ", 'script': [{'source': 'spin.lua'}]" : "");
}

std::string boxText(std::size_t index, std::size_t count, SceneShape shape) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const auto placeOf = [&](std::size_t box) { return glm::vec2(box % side, box / side) * 2.0f; };

    const bool isRoot = index == 0 || shape == SceneShape::Flat || shape == SceneShape::Instances ||
                        shape == SceneShape::Level;
    const std::size_t parent = shape == SceneShape::Chain ? index - 1 : (index - 1) / 10;
    const glm::vec2 position = placeOf(index) - (isRoot ? glm::vec2(0) : placeOf(parent));
    const std::string start = fmt::format("{{'id': 'e{0}', 'name': 'e{0}', {1}", index,
                                          isRoot ? "" : fmt::format("'parent': 'e{}', ", parent));
    if (shape == SceneShape::Varied || shape == SceneShape::Level) {
        return start + (shape == SceneShape::Varied ? variedComponents(index, position)
                                                    : propComponents(index, position));
    }

    const std::string transform =
        fmt::format("'transform': {{'position': [{}, {}, {:.4f}], 'rotation': [0, 0, 0]}}", position.x,
                    position.y, std::sin(index) / 10);
    if (shape == SceneShape::Instances) {
        return start + "'prefab': 'part.scene.json', 'policies': ['spatial'], 'components': {" + transform +
               "}, 'overrides': {'e1': {'components': {'material': {'roughness': 0.2}}}}},\n";
    }

    const std::size_t colours = shape == SceneShape::Colourful ? count : 16;
    const double hue = static_cast<double>(index % colours) / static_cast<double>(colours);
    return start + fmt::format("'policies': ['render'], 'components': {{{}, 'mesh': {{'source': "
                               "'builtin:box'}}, 'material': {{'color': [{:.6f}, 0.5, {:.6f}]}}}}}},\n",
                               transform, hue, 1 - hue);
}

std::string boxesText(std::size_t count, SceneShape shape) {
    std::string text;
    for (std::size_t index = 0; index < count; ++index) {
        text += boxText(index, count, shape);
    }
    return text;
}

} // namespace

const char* nameOf(SceneShape shape) {
    return std::array{"tree", "flat", "chain", "colourful", "instances", "varied", "level"}.at(
        static_cast<std::size_t>(shape));
}

fs::path writeBoxes(const Folder& folder, std::size_t count, SceneShape shape) {
    folder.write("part.scene.json", sceneText(boxesText(8, SceneShape::Tree) + "{'id': 'end'}"));
    for (const std::string model : kModels) {
        folder.write(model + ".glb",
                     readFile(DIORAMA_SOURCE_DIR "/examples/showcase/models/" + model + ".glb").value());
    }
    folder.write("spin.lua", "return {onUpdate = function(self, dt) self.entity:rotate(0, dt, 0) end}");
    folder.write("lantern.scene.json", sceneText("{'id': 'case', 'policies': ['render', 'collider'], "
                                                 "'components': {'mesh': {'source': 'lantern.glb'}}},"
                                                 "{'id': 'lamp', 'parent': 'case', 'policies': ['light'], "
                                                 "'components': {'light': {'type': 'point', 'range': 5}}}"));
    return folder.write(
        "boxes.scene.json",
        sceneText(boxesText(shape == SceneShape::Instances ? count / 10 : count, shape) +
                  "{'id': 'camera', 'policies': ['camera']}, {'id': 'sun', 'policies': ['light']}"));
}

} // namespace diorama
