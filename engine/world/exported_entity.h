#pragma once

#include "assets/model.h"

namespace diorama {

/// What an entity takes with it into a model file. Each system fills in what it knows of the live components.
struct ExportedEntity {
    /// Within its parent; or on that joint of its parent's model, at the model's scale.
    Trs pose;
    std::int32_t joint = -1;

    /// Null for none. It has one material for each of its parts.
    const Model* model = nullptr;
    std::vector<std::shared_ptr<const PbrMaterial>> materials;
    bool hasModelLights = false;

    /// They fit the model's skeleton. The one that is playing comes first.
    std::vector<std::shared_ptr<const Clip>> clips;

    std::optional<ModelLight> light;
    std::optional<ModelCamera> camera;
};

} // namespace diorama
