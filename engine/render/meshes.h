#pragma once

#include "assets/model_pose.h"
#include "assets/primitives.h"
#include "engine/render/components.h"
#include "engine/render/model_problems.h"
#include "engine/render/view.h"
#include "engine/spatial/spatial_index.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"
#include <deque>

namespace diorama {

/// Keeps the spatial index in step with the meshes.
class Meshes final : public System {
public:
    explicit Meshes(World& world);

    /// For a feature that derives models of its own: an entity that has this component is drawn while that is
    /// live.
    void drawWhileLive(ComponentId component);

    /// Null if the entity has none. While it loads or after it failed to, a World that does not play has a
    /// placeholder.
    const Model* modelOf(Entity entity) const;

    /// Null for all but the few that have one.
    const LargeModel* largeModelOf(Entity entity) const;

    /// As `LoadedModel` has it.
    int variantOf(Entity entity) const;

    /// Null unless the material is enabled and loaded.
    const Surface* surfaceOf(Entity entity) const;

    /// Null for the rest pose.
    const ModelPose* modelPoseOf(Entity entity) const {
        return modelPoses_.contains(entity) ? *modelPoses_.find(entity) : nullptr;
    }

    /// It must last until it is replaced, and be set again whenever it has changed.
    void setModelPose(Entity entity, const ModelPose* modelPose);

    /// The live ones whose models bring lights.
    std::vector<Entity> withLights() const;

    struct Hit {
        Entity entity;
        float distance = 0;
        /// Of length 1, on the side that the ray came from.
        glm::vec3 normal{0};

        /// Whether it came from inside, and met the back of a triangle.
        bool isFromBehind = false;
        std::string slot;
    };

    /// The nearest live mesh whose triangles the ray meets.
    std::optional<Hit> pick(const Ray& ray, const EntityFilter& ignores = {}) const;

    void check(Diagnostics& out) const override { problems_.check(out); }
    void report(Entity entity, std::vector<Member>& out) override;
    void addToExport(Entity entity, ExportedEntity& out) override;

private:
    void takeBounds(Entity entity);
    void dropBounds(Entity entity);

    void showPlaceholder(Entity entity);
    const Model* loadedModelOf(Entity entity) const;

    World& world_;
    SpatialIndex& index_;
    ComponentId mesh_;
    ComponentId model_;
    ComponentId bounds_;
    ComponentId material_;
    ComponentId surface_;

    LiveArray<const ModelPose*> modelPoses_;
    LiveArray<std::monostate> withLights_;

    const Model loading_ = placeholderModel({0.5f, 0.5f, 0.5f});
    const Model broken_ = placeholderModel({1, 0.02f, 0.45f});

    /// What large models have given to an export.
    std::deque<Model> exported_;

    ModelProblems problems_;
    Relay meshRelay_;
    Relay boundsRelay_;
};

} // namespace diorama
