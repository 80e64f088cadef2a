#pragma once

#include "assets/files.h"
#include "engine/scene/scene.h"

#include <map>

namespace diorama {

/// From old project paths to new ones.
using Moves = std::map<std::string, std::string>;

struct Usage {
    /// A project path.
    std::string file;

    /// From 1; 0 in a .glb.
    int line = 0;

    bool operator==(const Usage&) const = default;
};

// A reference is a file's whole path, or a script's module name, in quotes: in a scene, in diorama.json, in a
// Lua file, or as a model's link to a buffer or an image.

/// The references to a file, or to the files in a folder.
std::vector<Usage> findUsages(const fs::path& root, const std::string& path);

/// Rewrites every reference to files that another program has moved. A model's link that works is left alone.
/// It changes no other byte, and after a failure none at all. Returns the files that it rewrote.
Result<std::vector<std::string>> relink(const fs::path& root, const Moves& moves);

struct Moved {
    Moves files;
    std::vector<std::string> rewritten;
};

/// Moves a file or a folder within a project, and relinks. It replaces nothing.
Result<Moved> moveInProject(const fs::path& root, const std::string& from, const std::string& to);

/// What `relink` makes of a scene's file, and the same as edits to a scene that is open.
std::string sceneTextFollowing(std::string_view text, const Moves& moves);
Edits editsFollowing(const Scene& scene, const Moves& moves);

} // namespace diorama
