#pragma once

#include "engine/render/components.h"
#include "engine/world/world.h"

namespace diorama {

/// What may differ between the parts that one draw call draws.
struct Instance {
    /// The first three rows of the world matrix.
    glm::mat3x4 rows;
    glm::vec4 color;
    float metallic;
    float roughness;
    float unlit;
};

/// What they must share.
struct Look {
    const Part* part = nullptr;
    const Image* texture = nullptr;
    bool mirrored = false;
    bool blended = false;

    auto operator<=>(const Look&) const = default;
};

struct Batch {
    Look look;
    /// The owner of `look.texture`, if a material brought one.
    const std::shared_ptr<const Image>* texture = nullptr;
    std::size_t firstInstance = 0;
    std::size_t instanceCount = 0;
};

/// Entities' meshes, sorted into as few draw calls as will do. It is valid until the World changes.
class DrawList {
public:
    void build(const World& world, std::span<const Entity> entities, const glm::vec3& eye);

    std::span<const Instance> instances() const { return instances_; }

    /// The opaque ones, then the blended ones from back to front.
    std::span<const Batch> batches() const { return batches_; }

private:
    struct Item {
        Look look;
        const Surface* surface;
        /// Negative squared distance for a blended one, else 0.
        float depth;
        std::uint32_t instance;
    };

    void add(const Part& part, const Surface* surface, const glm::mat4& matrix, const glm::vec3& eye);

    std::vector<Item> items_;
    std::vector<Instance> unsorted_;
    std::vector<Instance> instances_;
    std::vector<Batch> batches_;
};

} // namespace diorama
