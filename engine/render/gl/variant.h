#pragma once

#include "assets/pbr_material.h"

#include <bitset>
#include <string>

namespace diorama::gl {

/// Texture units. A material's maps take the first ones, in the order of their slots.
enum Unit : std::uint8_t {
    kPoseUnit = kMostMapsDrawn,
    kMorphUnit,
    kCascadeUnit,
    kLampShadowUnit,
    kSkyUnit,
    kLampTableUnit,
    kProbeTableUnit,
    kProbeDepthUnit,
    kRoomUnit,
    kOcclusionUnit,
    kBackdropUnit,
    kUnitsEnd
};

/// Each is a macro in a shader's source, so that the shader pays for nothing else.
enum Capability : std::uint8_t {
    kTangents,
    kSkinned,
    kMorphed,
    kMasked,
    kAlphaBlends,
    kSolidPart,
    kClearPart,
    kSpecular,
    kTransmission,
    kClearcoat,
    kSheen,
    kIridescence,
    kAnisotropy,

    kMoreSuns,
    kLamps,
    kSunShadows,
    kLampShadows,
    kSkyPicture,
    kFog,
    kProbes,
    kAmbientOcclusion,
    kDirect,

    kBloom,
    kGrading,
    kBlur,
    kCapabilities
};

/// What a shader must be able to do.
struct Variant {
    std::bitset<kCapabilities> needs;

    /// At most `kMostMapsDrawn`.
    std::bitset<kMapSlots> maps;

    Variant with(Capability capability, bool isNeeded = true) const {
        Variant more = *this;
        more.needs[capability] = isNeeded;
        return more;
    }

    Variant operator|(const Variant& other) const { return {needs | other.needs, maps | other.maps}; }

    std::uint64_t key() const { return needs.to_ullong() << kMapSlots | maps.to_ullong(); }

    /// The GLSL that goes before its shader, with the renderer's constants and a sampler for each map.
    std::string macros() const;
};

} // namespace diorama::gl
