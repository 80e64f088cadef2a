#pragma once

#include "engine/terrain/components.h"

#include <span>

namespace diorama {

/// A terrain's layers as one material, whose shader takes the painted weights from the vertices.
class TerrainMaterial {
public:
    struct Layer {
        std::shared_ptr<const PbrMaterial> material;
        glm::vec3 color{1};

        /// The least and most slope, and the least and most height. Nothing for a layer that is only painted.
        std::optional<glm::vec4> rule;

        bool operator==(const Layer&) const = default;
    };

    /// It takes over what it can of `earlier`, which may be null.
    TerrainMaterial(std::vector<Layer> layers, const TerrainMaterial* earlier);

    const std::vector<Layer>& layers() const { return layers_; }
    const std::shared_ptr<const PbrMaterial>& blended() const { return blended_; }

    /// Without the pictures' detail, for an export or a bake.
    glm::vec3 colorAt(std::span<const float> painted, const glm::vec3& normal, float height) const;

private:
    std::vector<Layer> layers_;
    std::vector<glm::vec3> meanColors_;
    std::shared_ptr<const PbrMaterial> blended_;
};

/// With or without colour maps and normal maps.
SurfaceFunction terrainFunction(bool hasPictures, bool hasBumps);

} // namespace diorama
