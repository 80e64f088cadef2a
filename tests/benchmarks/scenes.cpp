#include "tests/benchmarks/scenes.h"

#include "tests/support/samples.h"

#include <array>
#include <cmath>

namespace diorama {
namespace {

std::string boxText(std::size_t index, std::size_t count, SceneShape shape) {
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    const auto placeOf = [&](std::size_t box) { return glm::vec2(box % side, box / side) * 2.0f; };

    const bool isRoot = index == 0 || shape == SceneShape::Flat || shape == SceneShape::Instances;
    const std::size_t parent = shape == SceneShape::Chain ? index - 1 : (index - 1) / 10;
    const glm::vec2 position = placeOf(index) - (isRoot ? glm::vec2(0) : placeOf(parent));
    const std::string start = fmt::format("{{'id': 'e{0}', 'name': 'e{0}', {1}", index,
                                          isRoot ? "" : fmt::format("'parent': 'e{}', ", parent));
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
    return std::array{"tree", "flat", "chain", "colourful", "instances"}.at(static_cast<std::size_t>(shape));
}

fs::path writeBoxes(const Folder& folder, std::size_t count, SceneShape shape) {
    folder.write("part.scene.json", sceneText(boxesText(8, SceneShape::Tree) + "{'id': 'end'}"));
    return folder.write(
        "boxes.scene.json",
        sceneText(boxesText(shape == SceneShape::Instances ? count / 10 : count, shape) +
                  "{'id': 'camera', 'policies': ['camera']}, {'id': 'sun', 'policies': ['light']}"));
}

} // namespace diorama
