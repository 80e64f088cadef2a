#pragma once

#include "engine/schema/schema.h"
#include "engine/script/lua/runtime.h"

namespace diorama {

struct PluginFile {
    std::string path;
    std::string text;
};

/// What one evaluation of plugins declared. A Schema is built from the descriptions of one evaluation,
/// and each World evaluates them again for functions in its own Lua state.
struct Declarations {
    struct Transform {
        std::string name;
        std::string help;
        Names inputs;
        Names outputs;
    };

    std::vector<ComponentType> components;
    std::vector<Transform> transforms;
    std::vector<SystemType> systems;
    std::vector<Policy> policies;
    std::vector<StageType> stages;

    /// Both by a key such as "policy mortal" or "system regenerate update".
    std::map<std::string, Diagnostic> places;
    std::map<std::string, std::shared_ptr<int>> functions;
};

/// Runs a plugin's top level, with the global `ecs` adding to `declarations`.
Sandbox::Fault evaluatePlugin(Runtime& runtime, const PluginFile& plugin, Declarations& declarations);

} // namespace diorama
