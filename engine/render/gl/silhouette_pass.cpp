#include "engine/render/gl/silhouette_pass.h"

#include "engine/render/materials.h"

namespace diorama::gl {

void SilhouettePass::draw(const World& world, std::span<const Entity> entities,
                          const glm::mat4& viewProjection, Purpose purpose, float shade) {
    list_.build(world, entities, viewProjection, resolution_);
    assets_.upload(list_);

    for (const Batch& batch : list_.batches()) {
        const bool isInPart = batch.key.blended && purpose != Purpose::Outline;
        if (isInPart && !batch.mayBeSolid) {
            continue;
        }

        Variant shape = programs_.relevantPartOf(GpuAssets::variantFor(batch).with(kSolidPart, isInPart));
        if (!isInPart && !shape.needs[kMasked] && !batch.key.material->function) {
            shape = Variant{shape.needs}.with(kAlphaBlends, false).with(kTransmission, false);
        }

        const Program& program = programs_.of(shape, *batch.key.material, world);
        program.use();
        program.set("viewProjection", viewProjection);
        program.set("shade", shade);
        if (batch.key.material->function) {
            program.set("time", world.system<Materials>()->shaderTime());
        }
        setEnabled(GL_CULL_FACE, purpose == Purpose::Depth && !batch.key.material->doubleSided);
        assets_.draw(batch, shape, program);
    }
}

} // namespace diorama::gl
