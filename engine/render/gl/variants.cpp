#include "engine/render/gl/variants.h"

#include "engine/render/gl/loader.h"
#include "engine/render/materials.h"

#include <regex>

namespace diorama::gl {

namespace {

Program compile(const ShaderFamily& family, const Variant& variant, const SurfaceFunction* function,
                Dialect dialect) {
    return {{family.vertexText(variant, function).c_str()},
            {family.fragmentText(variant, function).c_str()},
            dialect};
}

Diagnostic diagnosticOf(const ShaderError& error, const SurfaceFunction& function) {
    // Mesa writes "0:12(5): error: ...", NVIDIA "0(12) : error C0000: ...", and the others "ERROR: 0:12:
    // ...".
    const std::regex form(
        R"((\d+)(?::(\d+)(?:\(\d+\))?|\((\d+)\)) ?: *(?!warning| )(?:(?:preprocessor )?error(?: C\d+)?: *)?([^\n]*))");
    const std::string log =
        std::regex_replace(error.what(), std::regex(std::string(SurfaceFunction::kPrefix)), "");

    std::smatch found;
    if (!std::regex_search(log, found, form)) {
        return {.file = function.path, .message = log};
    }

    Diagnostic fault{.file = function.path, .message = found[4]};
    if (const int line = std::stoi(found[2].matched ? found[2] : found[3]);
        line < ShaderFamily::kFirstOwnLine) {
        fault.line = line;
        fault.column = 1;
    } else {
        fault.fix =
            "see that each brace is closed, and that the functions are 'void surface(inout Surface s)' and "
            "'void vertex(inout Vertex v)'";
    }
    return fault;
}

} // namespace

const Program& Variants::operator[](const Variant& variant) {
    return find(programs_, variant, nullptr);
}

const Program& Variants::of(const Variant& variant, const PbrMaterial& material, const World& world) {
    if (!material.function) {
        return (*this)[variant];
    }

    if (!ofFunctions_.contains(material.function)) {
        std::erase_if(ofFunctions_, [](const auto& each) { return each.first.expired(); });
    }
    OfFunction& own = ofFunctions_[material.function];
    try {
        if (!own.fault) {
            return find(own.programs, variant, material.function.get());
        }
    } catch (const ShaderError& error) {
        own.fault = diagnosticOf(error, *material.function);
    }

    world.system<Materials>()->noteShaderFault(material.function, *own.fault);
    return (*this)[variant];
}

const Program& Variants::find(std::map<std::uint64_t, Program>& programs, const Variant& variant,
                              const SurfaceFunction* function) const {
    const Variant relevant = relevantPartOf(variant);
    auto known = programs.find(relevant.key());
    if (known == programs.end()) {
        known = programs.emplace(relevant.key(), compile(family_, relevant, function, driverDialect())).first;
        known->second.use();
        assignUnits(known->second);
    }
    return known->second;
}

void assignUnits(const Program& program) {
    constexpr auto kSamplers = std::to_array<const char*>(
        {"map0", "map1", "map2", "map3", "map4", "map5", "map6", "map7", "poseRows", "morphs", "cascadeMaps",
         "lampMaps", "skyPicture", "lampTable", "probeTable", "probeDepths", "roomPanoramas",
         "ambientOcclusion", "backdrop"});
    static_assert(kSamplers.size() == kUnitsEnd);

    int unit = 0;
    for (const char* sampler : kSamplers) {
        program.set(sampler, unit++);
    }
}

std::optional<Diagnostic> faultOf(const SurfaceFunction& function, Dialect dialect) {
    try {
        compile(meshShaders(), {}, &function, dialect);
        return std::nullopt;
    } catch (const ShaderError& error) {
        Diagnostic fault = diagnosticOf(error, function);
        if (dialect == Dialect::Web && !faultOf(function, Dialect::Desktop)) {
            fault.message = "a browser would reject it: " + fault.message;
            fault.fix = "write GLSL ES 3.00, which never turns an int into a float: 1.0 in place of 1";
        }
        return fault;
    }
}

} // namespace diorama::gl
