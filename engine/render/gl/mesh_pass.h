#pragma once

#include "engine/render/gl/shadow_pass.h"

namespace diorama::gl {

/// Draws lit meshes, each batch with a shader that has only what the batch uses.
class MeshPass {
public:
    explicit MeshPass(GpuAssets& assets) : assets_(assets) {}

    void prepare(const World& world, const View& view, std::span<const Entity> visible,
                 std::span<const PlacedLight> lights, const std::optional<Shadow>& shadow);
    void drawOpaque() { drawBatches(false); }
    void drawBlended();

private:
    struct Features {
        bool colorMap;
        bool metallicRoughnessMap;
        bool emissionMap;
        bool masked;
        bool blended;
        bool shadowed;

        auto operator<=>(const Features&) const = default;
    };

    void drawBatches(bool blended);
    const Program& programFor(const Features& features);
    void setViewUniforms(const Program& program) const;

    GpuAssets& assets_;
    std::map<Features, Program> programs_;
    DrawList list_;
    View view_;
    std::vector<glm::vec4> lights_;
    std::optional<Shadow> shadow_;
};

} // namespace diorama::gl
