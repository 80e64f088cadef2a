#pragma once

#include "assets/files.h"
#include "serialization/rewrite.h"

#include "engine/world/world.h"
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

// A reference is the value of a field that takes a file, a setting that names one, or a link that an asset
// kind knows of. Only in Lua is it any quoted text that is a file's whole path or a module's name. A Schema
// here has the project's plugins.

/// The references to some files, or to the files in some folders.
std::vector<Usage> findUsages(const Schema& schema, const fs::path& root,
                              const std::vector<std::string>& paths);

/// The same in a scene that is open: each field, with its present value.
std::vector<SetValue> findUsages(const World& world, const Scene& scene,
                                 const std::vector<std::string>& paths);

/// Rewrites every reference to files that another program has moved. A model's link that works is left alone.
/// It changes no other byte, and after a failure none at all. Returns the files that it rewrote.
Result<std::vector<std::string>> relink(const Schema& schema, const fs::path& root, const Moves& moves);

struct Moved {
    Moves files;
    std::vector<std::string> rewritten;
};

/// Moves a file or a folder within a project, and relinks. It replaces nothing.
Result<Moved> moveInProject(const Schema& schema, const fs::path& root, const std::string& from,
                            const std::string& to);

/// What `relink` does, for an open scene and its World, which must outlive the result.
Rewrite followingMoves(const World& world, const Scene& scene, const Moves& moves);

/// Rewrites the file of each scene in a project, or after a failure none. Returns those that have changed.
Result<std::vector<std::string>> rewriteScenes(const fs::path& root, const Rewrite& rewrite);

} // namespace diorama
