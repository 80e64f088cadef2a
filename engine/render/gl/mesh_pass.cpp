#include "engine/render/gl/mesh_pass.h"

#include "render/gl/shaders/lighting.glsl.h"
#include "render/gl/shaders/maps.glsl.h"
#include "render/gl/shaders/mesh.frag.h"
#include "render/gl/shaders/mesh.vert.h"
#include "render/gl/shaders/shadows.glsl.h"
#include "render/gl/shaders/sky.glsl.h"

namespace diorama::gl {

MeshPass::MeshPass(GpuAssets& assets, const ShadowPass& shadows, const SkyPass& sky)
    : assets_(assets), shadows_(shadows), sky_(sky),
      programs_({kMeshVert}, {kMapsGlsl, kSkyGlsl, kShadowsGlsl, kLightingGlsl, kMeshFrag}) {}

void MeshPass::prepare(const World& world, const View& view, std::span<const Entity> visible,
                       const ViewLights& lights) {
    view_ = &view;
    lights_ = &lights;
    list_.build(world, visible, view.eye());
    assets_.upload(list_);

    // Packed as lighting.glsl reads them.
    packedSuns_.clear();
    for (const PlacedLight& sun : lights.suns) {
        packedSuns_.emplace_back(-sun.direction, 0);
        packedSuns_.emplace_back(sun.lightSource.radiance, 0);
    }

    packedLamps_.clear();
    for (const auto& [lightSource, position, direction] : lights.lamps) {
        packedLamps_.emplace_back(position, lightSource.range);
        packedLamps_.emplace_back(direction, lightSource.fullCone);
        packedLamps_.emplace_back(lightSource.radiance, lightSource.edgeCone);
    }
}

void MeshPass::drawBlended() {
    const Blending blending;
    drawBatches(true);
}

void MeshPass::drawBatches(bool blended) {
    const Program* current = nullptr;
    const bool asWires = view_->shading == Shading::Wireframe;

    for (const Batch& batch : list_.batches()) {
        if (batch.key.blended != blended) {
            continue;
        }

        const Variant variant = variantFor(batch);
        const Program& program = programs_[variant];
        if (std::exchange(current, &program) != &program) {
            program.use();
            supplyView(program);
        }

        const PbrMaterial& material = *batch.key.material;
        program.set("emission", material.emission);
        program.set("normalScale", material.normalScale);
        program.set("occlusionStrength", material.occlusionStrength);

        // The far side of something see-through has to be there before its near side is laid over it.
        const bool drawsBackFirst = blended && material.doubleSided;
        setEnabled(GL_CULL_FACE, (!material.doubleSided || drawsBackFirst) && !asWires);
        if (drawsBackFirst) {
            glCullFace(GL_FRONT);
            assets_.draw(batch, variant, program);
            glCullFace(GL_BACK);
        }
        assets_.draw(batch, variant, program);
    }
}

Variant MeshPass::variantFor(const Batch& batch) const {
    Variant variant = GpuAssets::variantFor(batch);
    if (view_->shading == Shading::Lit) {
        variant.lamps = !lights_->lamps.empty();
        variant.sunShadows = lights_->firstSunCasts;
        variant.spotShadows = lights_->castingSpots > 0;
        variant.skyPicture = sky_.variant().skyPicture;
        variant.fog = sky_.variant().fog;
    }
    return variant;
}

void MeshPass::supplyView(const Program& program) const {
    program.set("viewProjection", view_->viewProjection());
    program.set("eye", view_->eye());
    program.set("parallelToEye",
                view_->isOrthographic() ? view_->pose[2] + glm::vec4(0, 0, 0, 1) : glm::vec4(0));
    program.set("leastUnlit", view_->shading == Shading::Lit ? 0.0f : 1.0f);

    program.set("suns", packedSuns_);
    program.set("sunCount", static_cast<int>(lights_->suns.size()));
    program.set("lamps", packedLamps_);
    program.set("lampCount", static_cast<int>(lights_->lamps.size()));
    program.set("castingSpots", static_cast<int>(lights_->castingSpots));

    shadows_.supply(program);
    sky_.supply(program);
}

} // namespace diorama::gl
