#pragma once

#include "assets/files.h"
#include "serialization/rewrite.h"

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

/// The references to some files, or to the files in some folders.
std::vector<Usage> findUsages(const fs::path& root, const std::vector<std::string>& paths);

/// The same in a scene that is open: each field, with its present value.
std::vector<SetValue> findUsages(const Scene& scene, const std::vector<std::string>& paths);

/// Rewrites every reference to files that another program has moved. A model's link that works is left alone.
/// It changes no other byte, and after a failure none at all. Returns the files that it rewrote.
Result<std::vector<std::string>> relink(const fs::path& root, const Moves& moves);

struct Moved {
    Moves files;
    std::vector<std::string> rewritten;
};

/// Moves a file or a folder within a project, and relinks. It replaces nothing.
Result<Moved> moveInProject(const fs::path& root, const std::string& from, const std::string& to);

/// What `relink` does to scenes.
Rewrite followingMoves(const Moves& moves);

/// Rewrites the file of each scene in a project, or after a failure none. Returns those that have changed.
Result<std::vector<std::string>> rewriteScenes(const fs::path& root, const Rewrite& rewrite);

} // namespace diorama
