#pragma once

#include "assets/pbr_material.h"
#include "engine/render/gl/program.h"

#include <map>

namespace diorama::gl {

/// Texture units. A material's maps take the first ones, by their slots.
enum Unit : std::uint8_t { kPoseUnit = kMapSlots, kMorphUnit, kCascadeUnit, kSpotShadowUnit, kSkyUnit };

/// What a shader must be able to do. Each flag is a macro in its source, so that it pays for nothing else.
struct Variant {
    std::array<bool, kMapSlots> maps{};
    bool tangents = false;
    bool skinned = false;
    bool morphed = false;
    bool masked = false;
    bool blended = false;

    bool lamps = false;
    bool sunShadows = false;
    bool spotShadows = false;
    bool skyPicture = false;
    bool fog = false;

    auto operator<=>(const Variant&) const = default;
};

/// The programs that some sources make, each compiled when it is first needed.
class Variants {
public:
    Variants(Program::Sources vertex, Program::Sources fragment)
        : vertex_(std::move(vertex)), fragment_(std::move(fragment)) {}

    const Program& operator[](const Variant& variant);

private:
    Program::Sources vertex_;
    Program::Sources fragment_;
    std::map<Variant, Program> programs_;
};

} // namespace diorama::gl
