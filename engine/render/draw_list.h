#pragma once

#include "assets/model_pose.h"
#include "engine/render/components.h"
#include "engine/spatial/resolution.h"
#include "engine/world/world.h"

namespace diorama {

/// A texel of a blended mesh with at least this alpha hides what is behind it, and casts a shadow.
inline constexpr float kSolidAlpha = 0.99f;

/// What may differ between the parts that one draw call draws.
struct Instance {
    /// The first three rows of the world matrix.
    glm::mat3x4 rows;
    glm::vec4 color;
    float metallic;
    float roughness;
    float unlit;

    /// Where its palette begins among the pose rows.
    float firstPoseRow;
};

/// What they must share.
struct BatchKey {
    const Geometry* geometry = nullptr;
    const PbrMaterial* material = nullptr;
    const Image* texture = nullptr;

    /// At most one is set: for the GPU to deform it, or as the CPU has.
    const Deformation* deformation = nullptr;
    const std::vector<Vertex>* deformed = nullptr;

    /// 0 for the whole geometry, or else which of its levels of detail, from 1.
    std::uint8_t level = 0;

    bool mirrored = false;

    /// Something behind it may show: through its alpha, or as through glass.
    bool blended = false;
    bool blendsByAlpha = false;

    /// Set only if it is blended, since it changes how.
    bool unlit = false;

    auto operator<=>(const BatchKey&) const = default;
};

struct Batch {
    BatchKey key;

    /// One of the parts that it draws.
    const Part* part = nullptr;
    /// The owner of `key.texture`, if a material brought one.
    const std::shared_ptr<const Image>* texture = nullptr;
    std::size_t firstInstance = 0;
    std::size_t instanceCount = 0;

    /// For a blended one: how far the eye is from it, and whether some of its texels may be solid all the
    /// same.
    float distance = 0;
    bool mayBeSolid = false;
};

/// Entities' meshes, sorted into as few draw calls as will do. It is valid until the World changes.
class DrawList {
public:
    /// Of a large model it takes what lies within `volume`, which is a view-projection.
    void build(const World& world, std::span<const Entity> entities, const glm::mat4& volume,
               const Resolution& resolution);

    std::span<const Instance> instances() const { return instances_; }

    /// For each entity that the GPU deforms: a row for each morph weight, backwards, then three for each
    /// binding.
    std::span<const glm::vec4> poseRows() const { return poseRows_; }

    /// The opaque ones, then the blended ones from back to front.
    std::span<const Batch> batches() const { return batches_; }

private:
    struct Item {
        BatchKey key;
        const Part* part;
        const Surface* surface;
        /// Negative distance for a blended one, else 0.
        float depth;
        std::uint32_t instance;
        std::uint32_t instanceCount = 1;
    };

    struct Subject {
        const Model& model;
        const Surface* surface;
        const ModelPose* modelPose;
        const glm::mat4& matrix;
        int variant;
    };

    void add(const Subject& subject, const Resolution& resolution);
    void addLarge(const LargeModel& large, const glm::mat4& matrix, const glm::mat4& volume,
                  const Resolution& resolution);

    std::vector<Item> items_;
    std::vector<Instance> unsorted_;
    std::vector<Instance> instances_;
    std::vector<Batch> batches_;
    std::vector<glm::vec4> poseRows_;
};

} // namespace diorama
