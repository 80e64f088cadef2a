#include "engine/render/gl/variants.h"

#include "engine/render/cascades.h"

namespace diorama::gl {
namespace {

std::string macrosOf(const Variant& variant) {
    const std::initializer_list<std::pair<const char*, std::size_t>> macros{
        {"COLOR_MAP", variant.maps[kColorMap]},
        {"METALLIC_ROUGHNESS_MAP", variant.maps[kMetallicRoughnessMap]},
        {"NORMAL_MAP", variant.maps[kNormalMap]},
        {"OCCLUSION_MAP", variant.maps[kOcclusionMap]},
        {"EMISSION_MAP", variant.maps[kEmissionMap]},
        {"ANY_MAP", variant.maps != Variant().maps},
        {"TANGENTS", variant.tangents},
        {"SKINNED", variant.skinned},
        {"MORPHED", variant.morphed},
        {"MASKED", variant.masked},
        {"BLENDED", variant.blended},
        {"LAMPS", variant.lamps},
        {"SUN_SHADOWS", variant.sunShadows},
        {"SPOT_SHADOWS", variant.spotShadows},
        {"SKY_PICTURE", variant.skyPicture},
        {"FOG", variant.fog},
        {"MOST_SUNS", kMostSuns},
        {"MOST_LAMPS", kMostLamps},
        {"MOST_CASTING_SPOTS", kMostCastingSpots},
        {"CASCADES", kCascades}};

    std::string text;
    for (const auto& [name, number] : macros) {
        text += fmt::format("#define {} {}\n", name, number);
    }
    return text;
}

} // namespace

const Program& Variants::operator[](const Variant& variant) {
    if (const auto known = programs_.find(variant); known != programs_.end()) {
        return known->second;
    }

    const std::string macros = macrosOf(variant);
    const auto withMacros = [&](Program::Sources sources) {
        sources.insert(sources.begin(), macros.c_str());
        return sources;
    };

    Program program(withMacros(vertex_), withMacros(fragment_));
    program.use();

    // In the order of the units.
    int unit = 0;
    for (const char* sampler :
         {"colorMap", "metallicRoughnessMap", "normalMap", "occlusionMap", "emissionMap", "poseRows",
          "morphs", "cascadeMaps", "spotMaps", "skyPicture"}) {
        program.set(sampler, unit++);
    }
    return programs_.emplace(variant, std::move(program)).first->second;
}

} // namespace diorama::gl
