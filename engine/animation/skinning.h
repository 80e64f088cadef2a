#pragma once

#include "engine/animation/animation.h"

namespace diorama {

/// Makes poses ready to draw, and hands them to the meshes. The two kinds share the characters between
/// them.
class Skinning : public System {
public:
    void step();
    void refresh() override { step(); }

protected:
    Skinning(World& world, bool onCpu);

private:
    virtual void prepare(Character& character) const = 0;
    bool isMine(Entity entity) const { return (world_.data(entity, marker_) != nullptr) == onCpu_; }

    const World& world_;
    Animation& animation_;
    Meshes& meshes_;
    ComponentId marker_;
    bool onCpu_;
};

/// Leaves a palette, by which the vertex shader deforms.
class GpuSkinning final : public Skinning {
public:
    explicit GpuSkinning(World& world) : Skinning(world, false) {}

private:
    void prepare(Character& character) const override;
};

/// Leaves deformed vertices.
class CpuSkinning final : public Skinning {
public:
    explicit CpuSkinning(World& world) : Skinning(world, true) {}

private:
    void prepare(Character& character) const override;
};

} // namespace diorama
