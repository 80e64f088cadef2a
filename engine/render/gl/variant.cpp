#include "engine/render/gl/variant.h"

#include "engine/render/cascades.h"
#include "engine/render/clusters.h"
#include "engine/render/draw_list.h"
#include "engine/render/gl/table.h"

namespace diorama::gl {

namespace {

constexpr auto kCapabilityMacros =
    std::to_array<const char*>({"TANGENTS",    "SKINNED",      "MORPHED",
                                "MASKED",      "ALPHA_BLENDS", "SOLID_PART",
                                "CLEAR_PART",  "SPECULAR",     "TRANSMISSION",
                                "CLEARCOAT",   "SHEEN",        "IRIDESCENCE",
                                "ANISOTROPY",  "MORE_SUNS",    "LAMPS",
                                "SUN_SHADOWS", "LAMP_SHADOWS", "SKY_PICTURE",
                                "FOG",         "PROBES",       "AMBIENT_OCCLUSION",
                                "DIRECT",      "BLOOM",        "GRADING",
                                "BLUR"});
static_assert(kCapabilityMacros.size() == kCapabilities);

constexpr auto kMapMacros = std::to_array<const char*>(
    {"COLOR", "METALLIC_ROUGHNESS", "NORMAL", "OCCLUSION", "EMISSION", "TRANSMISSION", "THICKNESS",
     "SPECULAR", "SPECULAR_COLOR", "CLEARCOAT", "CLEARCOAT_ROUGHNESS", "CLEARCOAT_NORMAL", "SHEEN_COLOR",
     "SHEEN_ROUGHNESS", "IRIDESCENCE", "IRIDESCENCE_THICKNESS", "ANISOTROPY"});
static_assert(kMapMacros.size() == kMapSlots);

std::string constantMacros() {
    const std::initializer_list<std::pair<const char*, std::size_t>> counts{
        {"MOST_SUNS", kMostSuns},
        {"MOST_MAPS", kMostMapsDrawn},
        {"MOST_PROBE_SETS", kMostProbeSets},
        {"CASCADES", kCascades},
        {"TABLE_WIDTH", Table::kWidth},
        {"DEPTH_MAP_SIDE", DepthMap::kSide},
        {"CLUSTERS_X", Clusters::kCount.x},
        {"CLUSTERS_Y", Clusters::kCount.y},
        {"CLUSTERS_Z", Clusters::kCount.z}};

    std::string text;
    for (const auto& [name, number] : {std::pair("SOLID_ALPHA", kSolidAlpha),
                                       {"PROBE_LIFT", kProbeLift},
                                       {"PROBE_TOLERANCE", kProbeTolerance}}) {
        text += fmt::format("#define {} {:f}\n", name, number);
    }
    for (const auto& [name, count] : counts) {
        text += fmt::format("#define {} {}\n", name, count);
    }
    return text;
}

} // namespace

std::string Variant::macros() const {
    std::string text = constantMacros();
    for (std::size_t capability = 0; capability < kCapabilities; ++capability) {
        text += fmt::format("#define {} {:d}\n", kCapabilityMacros.at(capability), needs[capability]);
    }

    int unit = 0;
    for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
        const char* name = kMapMacros.at(slot);
        if (maps[slot]) {
            text += fmt::format("uniform sampler2D map{1};\n#define {0}_AT(uv) texture(map{1}, uv)\n#define "
                                "{0}_UV uvFor({1})\n",
                                name, unit++);
        } else {
            text += fmt::format("#define {0}_AT(uv) vec4(1.0)\n#define {0}_UV vec2(0.0)\n", name);
        }
        text += fmt::format("#define {0}_MAP {1:d}\n#define {0}_TEXEL {0}_AT({0}_UV)\n", name, maps[slot]);
    }
    return text;
}

} // namespace diorama::gl
