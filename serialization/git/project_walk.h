#pragma once

#include "assets/files.h"

#include <functional>

namespace diorama {

struct ProjectEntry {
    enum class Standing : unsigned char {
        Own,
        Hidden,

        /// By git or by a .dioramaignore, itself or a folder above it.
        Ignored,

        /// A folder with a diorama.json of its own, such as an earlier export.
        OtherProject,

        /// One of the versions that `git mergetool` writes beside a file, such as main_BASE_1234.scene.json.
        Backup
    };

    /// From the project's root.
    std::string path;
    bool isFolder = false;
    Standing standing = Standing::Own;
};

/// Visits a project's files and folders in the order of their names. It enters a folder if `visit` returns
/// true for it, unless that is a symbolic link.
void walkProject(const fs::path& root, const std::function<bool(const ProjectEntry&)>& visit);

} // namespace diorama
