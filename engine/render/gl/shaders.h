#pragma once

#include "assets/surface_function.h"
#include "engine/render/gl/variant.h"

#include <vector>

namespace diorama::gl {

/// The text from which the variants of one shader are made.
struct ShaderFamily {
    struct Stage {
        /// A material's own shader goes between these two.
        std::vector<const char*> head;
        std::vector<const char*> body;
    };

    /// The number of the line after a material's own shader. No such shader is so long.
    static constexpr int kFirstOwnLine = 100'000;

    const char* name;
    Stage vertex;
    Stage fragment;

    /// All that makes a difference to it.
    Variant options;

    /// These two lack only the preamble. The lines of `function` keep their numbers.
    std::string vertexText(const Variant& variant, const SurfaceFunction* function = nullptr) const;
    std::string fragmentText(const Variant& variant, const SurfaceFunction* function = nullptr) const;
};

ShaderFamily meshShaders();
ShaderFamily silhouetteShaders();
ShaderFamily skyShaders();
ShaderFamily occlusionShaders();
ShaderFamily bloomShaders();
ShaderFamily toneMappingShaders();

/// As `RenderServices::lightingSource` describes it.
std::string lightingText(const Variant& variant);

} // namespace diorama::gl
