#include "editor/extension/editor_feature.h"

namespace diorama {

SceneEntity Preset::placedAt(glm::vec3 ground) const {
    SceneEntity placed = entity;
    if (const glm::vec3 position = ground + glm::vec3(0, height, 0); position != glm::vec3(0) && hasPlace) {
        placed.set(fieldPath("transform", "position"), Value::list({position.x, position.y, position.z}));
    }
    return placed;
}

void EditorFeature::add(const EditorFeature& other) {
    const auto append = [&](auto member) {
        std::ranges::copy(other.*member, std::back_inserter(this->*member));
    };
    append(&EditorFeature::tools);
    append(&EditorFeature::handles);
    append(&EditorFeature::panels);
    append(&EditorFeature::fieldEditors);
    append(&EditorFeature::presets);
    append(&EditorFeature::markers);
    append(&EditorFeature::thumbnails);
    append(&EditorFeature::commands);
    append(&EditorFeature::icons);
    append(&EditorFeature::previews);
    append(&EditorFeature::statuses);
}

} // namespace diorama
