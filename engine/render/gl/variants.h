#pragma once

#include "engine/render/gl/program.h"
#include "engine/render/gl/shaders.h"
#include "engine/world/world.h"

namespace diorama::gl {

/// The programs of one family, each compiled when it is first asked for.
class Variants {
public:
    explicit Variants(ShaderFamily family) : family_(std::move(family)) {}

    /// What makes no difference to the family is ignored.
    const Program& operator[](const Variant& variant);

    /// The same with a material's own shader. If the driver rejects that, the World hears why, and the
    /// program does without it.
    const Program& of(const Variant& variant, const PbrMaterial& material, const World& world);

    Variant relevantPartOf(const Variant& variant) const {
        return {variant.needs & family_.options.needs, variant.maps & family_.options.maps};
    }

private:
    struct OfFunction {
        std::map<std::uint64_t, Program> programs;
        std::optional<Diagnostic> fault;
    };

    const Program& find(std::map<std::uint64_t, Program>& programs, const Variant& variant,
                        const SurfaceFunction* function) const;

    ShaderFamily family_;
    std::map<std::uint64_t, Program> programs_;
    std::map<std::weak_ptr<const SurfaceFunction>, OfFunction, std::owner_less<>> ofFunctions_;
};

/// Points the samplers of the program in use at their units.
void assignUnits(const Program& program);

/// Why the driver rejects a material's own shader, if it does.
std::optional<Diagnostic> faultOf(const SurfaceFunction& function, Dialect dialect);

} // namespace diorama::gl
