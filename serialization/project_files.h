#pragma once

#include "assets/files.h"
#include "engine/scene/scene.h"
#include "engine/schema/schema.h"

namespace diorama {

/// Whether it is of one of the Schema's asset kinds.
bool isGameFile(const Schema& schema, const fs::path& file);

/// The component whose fields such a file holds, or null.
const ComponentType* componentOfFile(const Schema& schema, const fs::path& file);

/// Those that a file names, such as a model's buffers and images, whether they exist or not.
std::vector<fs::path> linkedFiles(const Schema& schema, const fs::path& file);

/// Such as LICENSE, art/Credits.txt or LICENSES/MIT.txt, but neither license.key nor a backup.
bool isLicence(const std::string& path);

/// Whether a file that a model links to may be copied with it. One that lies outside `folder` must be a
/// buffer or an image, so that a model cannot name a private file and have it published.
bool mayCopyCompanion(const fs::path& companion, const fs::path& folder);

/// Asked about a different file that is where an import would go. If the answer is no, both are kept.
using MayReplace = std::function<bool(const std::string& path)>;

struct ImportOptions {
    MayReplace mayReplace;

    /// Hears of each file that is about to be written.
    std::function<void(const fs::path&)> willWrite;
};

/// Copies a model or an image, with the files that it needs, into a project's `folder`.
/// Returns its project path. A file that is in the project already stays where it is.
Result<std::string> bringIntoProject(const fs::path& file, const fs::path& root, const std::string& folder,
                                     const ImportOptions& options = {});

/// Copies all of a folder into a project's `folder`, under the name `name`, and returns its project path.
Result<std::string> bringFolderIntoProject(const fs::path& from, const std::string& name,
                                           const fs::path& root, const std::string& folder,
                                           const ImportOptions& options);

/// Those of some project paths that exist, with the files that they need in turn: a model's buffers and
/// images, and each game file that a script or a JSON file names in quotes.
std::vector<fs::path> withFilesTheyName(Names paths, const fs::path& root, const Schema& schema);

/// The files that a scene's components name, spawned or not, with those that they need in turn.
std::vector<fs::path> filesNamedIn(const Scene& scene, const fs::path& root, const Schema& schema);

/// Copies files of one project to the same paths in another. If a different file is in the way, it copies
/// none.
Result<void> copyMissing(const std::vector<fs::path>& files, const fs::path& fromRoot,
                         const fs::path& toRoot);

/// Stores a converted model as a .glb: beside its original if that is in the project, or else in `folder`.
/// Returns its project path.
Result<std::string> storeConverted(const std::string& glb, const fs::path& original, const fs::path& root,
                                   const std::string& folder, const ImportOptions& options = {});

} // namespace diorama
