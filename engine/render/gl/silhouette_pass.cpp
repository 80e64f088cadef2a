#include "engine/render/gl/silhouette_pass.h"

#include "render/gl/shaders/maps.glsl.h"
#include "render/gl/shaders/mesh.vert.h"
#include "render/gl/shaders/silhouette.frag.h"

namespace diorama::gl {

SilhouettePass::SilhouettePass(GpuAssets& assets)
    : assets_(assets), programs_({kMeshVert}, {kMapsGlsl, kSilhouetteFrag}) {}

void SilhouettePass::draw(const World& world, std::span<const Entity> entities,
                          const glm::mat4& viewProjection, bool blendedToo, float shade) {
    list_.build(world, entities, glm::vec3(0));
    assets_.upload(list_);
    glDisable(GL_CULL_FACE);

    for (const Batch& batch : list_.batches()) {
        if (batch.key.blended && !blendedToo) {
            continue;
        }

        const Variant whole = GpuAssets::variantFor(batch);
        const Variant shape{.maps = {whole.masked && whole.maps[kColorMap]},
                            .skinned = whole.skinned,
                            .morphed = whole.morphed,
                            .masked = whole.masked};
        const Program& program = programs_[shape];
        program.use();
        program.set("viewProjection", viewProjection);
        program.set("shade", shade);
        assets_.draw(batch, shape, program);
    }
}

} // namespace diorama::gl
