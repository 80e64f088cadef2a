#pragma once

#include "assets/files.h"
#include "engine/world/world.h"
#include "serialization/json/source_map.h"

namespace diorama {

/// The folder that a scene's paths start at, with the settings in its diorama.json.
struct Project {
    /// Absolute.
    fs::path root;
    /// False for the folder of a scene that is in no project.
    bool hasFile = false;
    /// The project path of the main scene, or empty.
    std::string main;
    Names plugins;
    Names editorPlugins;

    /// Patterns of further files that an export takes.
    Names include;
    WorldConfig config;

    /// All that diorama.json holds.
    Value settings;
    SourceMap source;

    std::string mainOrDefault() const;

    /// `base` with what its plugins declare.
    Schema extend(const Schema& base, Diagnostics& diagnostics) const;
};

/// The project of the nearest folder upward that has a diorama.json, or else `folder` itself.
/// A setting that is wrong is reported, and keeps its default.
Project projectAround(const fs::path& folder, Diagnostics& diagnostics);

/// What a command or the editor is pointed at: a scene file, or a project's folder and so its main scene.
struct Target {
    Project project;
    fs::path scene;
    bool isWholeProject = false;
};

std::optional<Target> resolveTarget(const fs::path& path, Diagnostics& diagnostics);

/// Writes .diorama/api.lua, with which text editors complete scripts, and a .luarc.json if there is none.
Result<void> writeLuaDefinitions(const fs::path& root, const Schema& schema);

/// Has the .gitattributes of a folder send scenes and materials to the merge driver, unless it does already.
Result<void> addMergeAttribute(const fs::path& folder);

} // namespace diorama
