#include "engine/render/gl/mesh_pass.h"

#include "engine/render/gl/render_target.h"
#include "engine/render/materials.h"

namespace diorama::gl {

namespace {

void supplyMaterial(const PbrMaterial& material, const Variant& variant, const Program& program) {
    program.set("emission", material.emission);
    program.set("normalScale", material.normalScale);
    program.set("occlusionStrength", material.occlusionStrength);

    if (variant.needs[kSpecular] || variant.needs[kTransmission]) {
        const glm::vec3 absorbed = -glm::log(glm::max(material.attenuationColor, 1e-6f)) /
                                   std::max(material.attenuationDistance, 1e-6f);
        program.set("ior", material.ior);
        program.set("specular", glm::vec4(material.specularColor, material.specular));
        program.set("volume", glm::vec4(absorbed, material.thickness));
    }
    if (variant.needs[kClearcoat]) {
        program.set("clearcoat", glm::vec3(material.clearcoat, material.clearcoatRoughness,
                                           material.clearcoatNormalScale));
    }
    if (variant.needs[kSheen]) {
        program.set("sheen", glm::vec4(material.sheenColor, material.sheenRoughness));
    }
    if (variant.needs[kIridescence]) {
        program.set("iridescence", glm::vec4(material.iridescence, material.iridescenceIor,
                                             material.thinnestFilm, material.thickestFilm));
    }
    if (variant.needs[kAnisotropy]) {
        program.set("anisotropy", glm::vec3(std::cos(material.anisotropyRotation),
                                            std::sin(material.anisotropyRotation), material.anisotropy));
    }
}

} // namespace

void MeshPass::prepare(const World& world, const View& view, std::span<const Entity> visible,
                       glm::ivec2 pictureSize) {
    world_ = &world;
    view_ = &view;
    pictureSize_ = pictureSize;
    supplied_.clear();
    list_.build(world, visible, view.viewProjection(), view.resolution());
}

std::span<const Batch> MeshPass::blendedBatches() const {
    return {std::ranges::find_if(list_.batches(), [](const Batch& batch) { return batch.key.blended; }),
            list_.batches().end()};
}

void MeshPass::drawOpaque(const Variant& more) {
    assets_.upload(list_);
    for (const Batch& batch : list_.batches()) {
        if (!batch.key.blended || batch.mayBeSolid) {
            draw(batch, GpuAssets::variantFor(batch).with(kSolidPart, batch.key.blended) |
                            lighting_.variant() | more);
        }
    }
}

void MeshPass::drawBlended(const Batch& batch) {
    // The sky and the features' passes bind textures of their own.
    supplied_.clear();

    const Blending blending;
    const bool isUnlit = batch.key.unlit || view_->shading != Shading::Lit;
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, isUnlit ? GL_ONE : GL_ZERO,
                        GL_ONE_MINUS_SRC_ALPHA);

    // Glass brings what is behind it along, so its far side must not be drawn over its near one.
    glDepthMask(batch.key.blendsByAlpha ? GL_FALSE : GL_TRUE);
    draw(batch, GpuAssets::variantFor(batch).with(kClearPart) | lighting_.variant());
}

void MeshPass::rehearse(const Variant& lighting, const Variant& more) {
    assets_.upload(list_);
    for (Batch batch : list_.batches()) {
        batch.instanceCount = 1;
        const Variant variant = GpuAssets::variantFor(batch) | lighting;
        if (!batch.key.blended || batch.mayBeSolid) {
            draw(batch, variant.with(kSolidPart, batch.key.blended) | more);
        }
        if (batch.key.blended) {
            draw(batch, variant.with(kClearPart));
        }
    }
}

void MeshPass::draw(const Batch& batch, const Variant& variant) {
    const PbrMaterial& material = *batch.key.material;
    const Program& program = programs_.of(variant, material, *world_);
    program.use();
    if (std::ranges::count(supplied_, &program) == 0) {
        supplied_.push_back(&program);
        supplyView(program);
    }
    supplyMaterial(material, variant, program);

    // The far side of something see-through has to be there before its near side is laid over it.
    const bool drawsBackFirst = variant.needs[kClearPart] && batch.key.blendsByAlpha &&
                                material.doubleSided && view_->shading != Shading::Wireframe;
    setEnabled(GL_CULL_FACE,
               (!material.doubleSided || drawsBackFirst) && view_->shading != Shading::Wireframe);
    if (drawsBackFirst) {
        glCullFace(GL_FRONT);
        assets_.draw(batch, variant, program);
        glCullFace(GL_BACK);
    }

    if (view_->shading == Shading::Wireframe) {
        setWireframe(true);
        assets_.draw(batch, variant, program);
        setWireframe(false);
    } else {
        assets_.draw(batch, variant, program);
    }
}

void MeshPass::supplyView(const Program& program) const {
    program.set("viewProjection", view_->viewProjection());
    program.set("eye", view_->eye());
    program.set("parallelToEye",
                view_->isOrthographic() ? view_->pose[2] + glm::vec4(0, 0, 0, 1) : glm::vec4(0));
    program.set("leastUnlit", view_->shading == Shading::Lit ? 0.0f : 1.0f);
    program.set("time", world_->system<Materials>()->shaderTime());

    program.set("pictureSize", glm::vec4(pictureSize_, 0, 0));
    program.set("toBackdrop", view_->viewProjection());
    program.set("backdropArea", cornersOf(view_->area, pictureSize_));
    lighting_.supply(program);
}

} // namespace diorama::gl
