#include "assets/gltf/light_units.h"

#include "assets/gltf/names.h"
#include <algorithm>
#include <charconv>
#include <numbers>

namespace diorama::gltf {
namespace {

constexpr std::string_view kBlender = "Khronos glTF Blender I/O v";

/// A lux lights a white surface to 1/pi.
constexpr double kLiteral = std::numbers::inv_pi;

/// Taken literally, a sun or a lamp above these would burn any picture white.
constexpr double kBrightestLiteralSun = 100;
constexpr double kBrightestLiteralLamp = 10'000;

/// In Blender's default mode, a scene with no brighter sun and lamp would be all but black. So it was
/// exported without units.
constexpr double kBrightestUnitlessSun = 10;
constexpr double kBrightestUnitlessLamp = 300;

/// Above this, in lux, a sun is measured daylight, for which a camera would be stopped down.
constexpr double kDaylight = 10'000;

std::pair<int, int> versionIn(std::string_view text) {
    std::pair version(0, 0);
    const char* end = text.data() + text.size();
    if (const char* dot = std::from_chars(text.data(), end, version.first).ptr; dot != end) {
        std::from_chars(dot + 1, end, version.second);
    }
    return version;
}

double brightestOf(const tinygltf::Model& file, bool suns) {
    double brightest = 0;
    for (const tinygltf::Light& light : file.lights) {
        if ((light.type == "directional") == suns) {
            brightest = std::max(brightest, light.intensity);
        }
    }
    return brightest;
}

} // namespace

LightUnits lightUnitsOf(const tinygltf::Model& file) {
    constexpr LightUnits kPhotometric{kLiteral / kLumensPerWatt, kLiteral / kLumensPerWatt};
    const std::string& generator = file.asset.generator;
    const double sun = brightestOf(file, true);
    if (file.lights.empty() || generator.starts_with(kOwnGenerator)) {
        return kPhotometric;
    }

    if (generator.starts_with(kBlender)) {
        // Before 3.4 it wrote a lamp's watts as they are.
        if (versionIn(std::string_view(generator).substr(kBlender.size())) < std::pair(3, 4)) {
            return {kLiteral, kLiteral / (4 * std::numbers::pi)};
        }
        const bool isUnitless =
            sun > 0 && sun <= kBrightestUnitlessSun && brightestOf(file, false) <= kBrightestUnitlessLamp;
        return isUnitless ? LightUnits{kLiteral, kLiteral} : kPhotometric;
    }

    if (sun > kDaylight) {
        return {1 / sun, 1 / sun};
    }
    return sun > kBrightestLiteralSun || brightestOf(file, false) > kBrightestLiteralLamp
               ? kPhotometric
               : LightUnits{kLiteral, kLiteral};
}

} // namespace diorama::gltf
