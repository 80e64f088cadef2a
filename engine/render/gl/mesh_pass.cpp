#include "engine/render/gl/mesh_pass.h"

#include "render/gl/shaders/common.glsl.h"
#include "render/gl/shaders/lighting.glsl.h"
#include "render/gl/shaders/mesh.frag.h"
#include "render/gl/shaders/mesh.vert.h"

namespace diorama::gl {
namespace {

constexpr int kColorUnit = 0;
constexpr int kMetallicRoughnessUnit = 1;
constexpr int kEmissionUnit = 2;
constexpr int kShadowUnit = 3;
constexpr std::size_t kVectorsPerLight = 3;

} // namespace

void MeshPass::prepare(const World& world, const View& view, std::span<const Entity> visible,
                       std::span<const PlacedLight> lights, const std::optional<Shadow>& shadow) {
    view_ = view;
    shadow_ = shadow;
    list_.build(world, visible, view.eye());
    assets_.upload(list_);

    // Packed as lighting.glsl reads them.
    lights_.clear();
    for (const auto& [emitter, position, direction] : lights) {
        lights_.emplace_back(position, emitter.type == LightType::Directional ? 0 : emitter.range);
        lights_.emplace_back(direction, emitter.fullCone);
        lights_.emplace_back(emitter.radiance, emitter.edgeCone);
    }
}

void MeshPass::drawBlended() {
    const Blending blending;
    drawBatches(true);
}

void MeshPass::drawBatches(bool blended) {
    const Program* current = nullptr;
    const bool asWires = view_.shading == Shading::Wireframe;
    glPolygonMode(GL_FRONT_AND_BACK, asWires ? GL_LINE : GL_FILL);

    for (const Batch& batch : list_.batches()) {
        if (batch.look.blended != blended) {
            continue;
        }

        const Finish& finish = batch.look.part->finish;
        const Texture colorMap = batch.texture != nullptr ? Texture{*batch.texture} : finish.colorMap;
        const auto bindIfAny = [&](int unit, const Texture& texture, bool srgb) {
            if (texture.image) {
                assets_.bind(unit, texture, srgb);
            }
            return texture.image != nullptr;
        };

        const Program& program = programFor(
            {.colorMap = bindIfAny(kColorUnit, colorMap, true),
             .metallicRoughnessMap = bindIfAny(kMetallicRoughnessUnit, finish.metallicRoughnessMap, false),
             .emissionMap = bindIfAny(kEmissionUnit, finish.emissionMap, true),
             .masked = finish.alphaMode == AlphaMode::Mask && !blended,
             .blended = blended,
             .shadowed = shadow_.has_value()});
        if (std::exchange(current, &program) != &program) {
            program.use();
            setViewUniforms(program);
        }

        program.set("emission", finish.emission);
        program.set("alphaCutoff", finish.alphaCutoff);
        setEnabled(GL_CULL_FACE, !finish.doubleSided && !asWires);
        assets_.draw(batch);
    }
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

const Program& MeshPass::programFor(const Features& features) {
    if (const auto known = programs_.find(features); known != programs_.end()) {
        return known->second;
    }

    const std::string switches = fmt::format(
        "#define COLOR_MAP {:d}\n#define METALLIC_ROUGHNESS_MAP {:d}\n#define EMISSION_MAP {:d}\n"
        "#define MASKED {:d}\n#define BLENDED {:d}\n#define SHADOWED {:d}\n#define MOST_LIGHTS {}\n",
        features.colorMap, features.metallicRoughnessMap, features.emissionMap, features.masked,
        features.blended, features.shadowed, kMostLights);

    Program program({kMeshVert}, {switches.c_str(), kCommonGlsl, kLightingGlsl, kMeshFrag});
    return programs_.emplace(features, std::move(program)).first->second;
}

void MeshPass::setViewUniforms(const Program& program) const {
    program.set("viewProjection", view_.viewProjection());
    // From far behind, the rays to an orthographic eye are as good as parallel.
    program.set("eye", view_.eye() + glm::vec3(view_.pose[2]) * (view_.isOrthographic() ? 1e5f : 0));
    program.set("leastUnlit", view_.shading == Shading::Lit ? 0.0f : 1.0f);
    program.set("lights", lights_);
    program.set("lightCount", static_cast<int>(lights_.size() / kVectorsPerLight));
    program.set("colorMap", kColorUnit);
    program.set("metallicRoughnessMap", kMetallicRoughnessUnit);
    program.set("emissionMap", kEmissionUnit);

    if (shadow_) {
        bindTexture(kShadowUnit, shadow_->depths);
        program.set("shadowMap", kShadowUnit);
        program.set("shadowLight", shadow_->light);
        program.set("shadowViewProjection", shadow_->viewProjection);
        program.set("shadowGrain", shadow_->grain);
    }
}

} // namespace diorama::gl
