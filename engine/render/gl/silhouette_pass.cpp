#include "engine/render/gl/silhouette_pass.h"

#include "render/gl/shaders/mesh.vert.h"
#include "render/gl/shaders/silhouette.frag.h"

namespace diorama::gl {

SilhouettePass::SilhouettePass(GpuAssets& assets)
    : assets_(assets), program_({kMeshVert}, {kSilhouetteFrag}) {}

void SilhouettePass::draw(const World& world, std::span<const Entity> entities,
                          const glm::mat4& viewProjection, bool blendedToo) {
    list_.build(world, entities, glm::vec3(0));
    assets_.upload(list_);

    glDisable(GL_CULL_FACE);
    program_.use();
    program_.set("viewProjection", viewProjection);
    for (const Batch& batch : list_.batches()) {
        if (blendedToo || !batch.look.blended) {
            assets_.draw(batch);
        }
    }
}

} // namespace diorama::gl
