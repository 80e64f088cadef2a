#pragma once

#include "assets/load_context.h"

#include <glm/glm.hpp>
#include <optional>

namespace diorama {

/// A `uniform` of a surface function, which a material can set.
struct SurfaceParameter {
    enum class Type : std::uint8_t { Bool, Float, Vec3, Vec4 };

    std::string name;

    /// What `code` calls it.
    std::string uniform;
    Type type = Type::Float;
    glm::vec4 initial{0};

    /// It is written in sRGB, and the shader gets it linear.
    bool isColor = false;
    std::optional<glm::vec2> range;
    std::string help;
};

/// A user's GLSL, which changes how a material is shaded or where its vertices are.
struct SurfaceFunction {
    /// Goes before each name that the file declares, so that none clashes with the renderer's.
    static constexpr std::string_view kPrefix = "user_";

    std::string path;

    /// Line for line as in the file.
    std::string code;
    std::vector<SurfaceParameter> parameters;
    bool hasSurface = false;
    bool hasVertex = false;
};

/// Reads the declarations, and leaves the rest to the graphics driver. An error begins with its line.
Result<SurfaceFunction> parseSurfaceFunction(std::string path, std::string_view text);

LoadedAsset loadSurfaceFunction(const std::string& path, const LoadContext& context);

} // namespace diorama
