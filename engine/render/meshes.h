#pragma once

#include "engine/render/components.h"
#include "engine/render/view.h"
#include "engine/spatial/spatial_index.h"

namespace diorama {

/// Keeps the spatial index in step with the meshes.
class Meshes final : public System {
public:
    explicit Meshes(World& world);

    /// Null if the entity has none, or it failed to load.
    const Model* modelOf(Entity entity) const;

    /// Null unless the material is enabled and loaded.
    const Surface* surfaceOf(Entity entity) const;

    struct Hit {
        Entity entity;
        float distance = 0;
        /// Of length 1, on the side that the ray came from.
        glm::vec3 normal{0};
    };

    /// The nearest live mesh whose triangles the ray meets.
    std::optional<Hit> pick(const Ray& ray, const EntityFilter& ignores = {}) const;

    void report(Entity entity, std::vector<Member>& out) override;

private:
    struct LivenessRelay final : ComponentObserver {
        explicit LivenessRelay(SpatialIndex& target) : index(target) {}
        void onLive(Entity entity) override { index.setLive(entity, true); }
        void onNotLive(Entity entity) override { index.setLive(entity, false); }

        SpatialIndex& index;
    };

    struct BoundsRelay final : ComponentObserver {
        explicit BoundsRelay(Meshes& owner) : meshes(owner) {}
        void onAdded(Entity entity) override;
        void onRemoved(Entity entity) override { meshes.index_.remove(entity); }

        Meshes& meshes;
    };

    const World& world_;
    SpatialIndex& index_;
    ComponentId model_;
    ComponentId bounds_;
    ComponentId material_;
    ComponentId surface_;
    LivenessRelay livenessRelay_{index_};
    BoundsRelay boundsRelay_{*this};
};

} // namespace diorama
