#include "engine/render/gl/shaders.h"

#include "render/gl/shaders/area.glsl.h"
#include "render/gl/shaders/bloom.frag.h"
#include "render/gl/shaders/brdf.glsl.h"
#include "render/gl/shaders/common.glsl.h"
#include "render/gl/shaders/dust.glsl.h"
#include "render/gl/shaders/lights.glsl.h"
#include "render/gl/shaders/maps.glsl.h"
#include "render/gl/shaders/mesh.frag.h"
#include "render/gl/shaders/mesh.vert.h"
#include "render/gl/shaders/occlusion.frag.h"
#include "render/gl/shaders/output.glsl.h"
#include "render/gl/shaders/probes.glsl.h"
#include "render/gl/shaders/screen.vert.h"
#include "render/gl/shaders/shadows.glsl.h"
#include "render/gl/shaders/silhouette.frag.h"
#include "render/gl/shaders/sky.frag.h"
#include "render/gl/shaders/sky.glsl.h"
#include "render/gl/shaders/surface.glsl.h"
#include "render/gl/shaders/tone_mapping.frag.h"
#include "render/gl/shaders/user.glsl.h"

#include <fmt/ranges.h>

namespace diorama::gl {

namespace {

Variant optionsOf(std::initializer_list<Capability> capabilities, std::bitset<kMapSlots> maps = {}) {
    Variant options{.maps = maps};
    for (const Capability capability : capabilities) {
        options.needs.set(capability);
    }
    return options;
}

std::string textOf(const ShaderFamily::Stage& stage, bool isVertex, const Variant& variant,
                   const SurfaceFunction* function) {
    const bool hasSurface = function != nullptr && function->hasSurface;
    const bool hasVertex = function != nullptr && function->hasVertex;
    const bool hasUvs = variant.maps.any() || variant.needs[kAnisotropy] || function != nullptr;
    const bool takesFunction = isVertex ? hasVertex : hasSurface;

    return fmt::format("{}#define IS_VERTEX_STAGE {:d}\n#define HAS_UVS {:d}\n#define SURFACE_FUNCTION {:d}\n"
                       "#define VERTEX_FUNCTION {:d}\n{}\n#line 1\n{}#line {}\n{}{}",
                       variant.macros(), isVertex, hasUvs, hasSurface, hasVertex, fmt::join(stage.head, ""),
                       takesFunction ? function->code : "", ShaderFamily::kFirstOwnLine, kCommonGlsl,
                       fmt::join(stage.body, ""));
}

ShaderFamily screenShaders(const char* name, std::vector<const char*> fragment, const Variant& options) {
    return {name, {.body = {kScreenVert}}, {.body = std::move(fragment)}, options};
}

} // namespace

std::string ShaderFamily::vertexText(const Variant& variant, const SurfaceFunction* function) const {
    return textOf(vertex, true, variant, function);
}

std::string ShaderFamily::fragmentText(const Variant& variant, const SurfaceFunction* function) const {
    return textOf(fragment, false, variant, function);
}

ShaderFamily meshShaders() {
    Variant options;
    options.needs.set().reset(kBloom).reset(kGrading).reset(kBlur);
    options.maps.set();
    return {"mesh",
            {{kUserGlsl}, {kMeshVert}},
            {{kUserGlsl},
             {kMapsGlsl, kSurfaceGlsl, kOutputGlsl, kSkyGlsl, kShadowsGlsl, kLightsGlsl, kProbesGlsl,
              kBrdfGlsl, kMeshFrag}},
            options};
}

ShaderFamily silhouetteShaders() {
    return {"silhouette",
            {{kUserGlsl}, {kMeshVert}},
            {{kUserGlsl}, {kMapsGlsl, kSurfaceGlsl, kSilhouetteFrag}},
            optionsOf({kSkinned, kMorphed, kMasked, kAlphaBlends, kSolidPart, kTransmission},
                      1U << kColorMap | 1U << kTransmissionMap)};
}

ShaderFamily skyShaders() {
    return screenShaders("sky", {kOutputGlsl, kSkyGlsl, kSkyFrag}, optionsOf({kSkyPicture, kFog, kDirect}));
}

ShaderFamily occlusionShaders() {
    return screenShaders("occlusion", {kAreaGlsl, kOcclusionFrag}, optionsOf({kBlur}));
}

ShaderFamily bloomShaders() {
    return screenShaders("bloom", {kAreaGlsl, kBloomFrag}, {});
}

ShaderFamily toneMappingShaders() {
    return screenShaders("tone_mapping", {kAreaGlsl, kOutputGlsl, kToneMappingFrag},
                         optionsOf({kBloom, kGrading}));
}

std::string lightingText(const Variant& variant) {
    return variant.macros() + kCommonGlsl + kSkyGlsl + kShadowsGlsl + kLightsGlsl + kProbesGlsl + kDustGlsl;
}

} // namespace diorama::gl
