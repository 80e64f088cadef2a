// How a Document is saved and exported, and follows files that are moved.
#include "editor/document/document.h"
#include "serialization/atomic_file.h"
#include "serialization/export.h"
#include "serialization/json/encoding.h"
#include "serialization/prefab_users.h"
#include "serialization/project_files.h"
#include "serialization/scene_writer.h"

#include <algorithm>

namespace diorama {
namespace {

std::set<std::string> prefabsOf(const Scene& scene) {
    std::set<std::string> paths;
    scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (!prefabOf(entity).empty()) {
            paths.emplace(prefabOf(entity));
        }
    });
    return paths;
}

} // namespace

std::string Document::text() const {
    return writeScene(scene_, world().schema());
}

bool Document::changedOnDisk() const {
    Result<std::string> onDisk = readFile(file_);
    return onDisk && asUtf8(std::move(*onDisk)) != source_.text();
}

Result<void> Document::saveAs(const fs::path& file) {
    preview({});
    const fs::path destination = fs::absolute(file).lexically_normal();
    Diagnostics reportedOnEntering;
    const fs::path root = projectAround(destination.parent_path(), reportedOnEntering).root;
    const bool moves = root != project_.root;

    if (Result<void> checked = moves ? Result<void>() : checkSavingAs(pathInProject(root, destination));
        !checked) {
        return checked;
    }

    std::string content = text();
    if (content.size() >= kLargestFile) {
        return failure("it would have {} MiB, and only a file under {} MiB can be opened again; make prefabs "
                       "of some of it",
                       content.size() >> 20, kLargestFile >> 20);
    }

    std::error_code error;
    const bool hasUsersToRewrite = !idChanges_.empty() && fs::equivalent(destination, file_, error);
    Result<void> saved = (moves ? bringFilesTo(root) : Result<void>()).and_then([&] {
        return hasUsersToRewrite ? writeWithUsers(destination, content)
                                 : writeAtomically(destination, content);
    });
    if (!saved) {
        return saved;
    }

    file_ = destination;
    source_ = SourceMap(file_.string(), std::move(content));
    readingProblems_.clear();
    isRespelt_ = false;
    hasMarkersOnDisk_ = false;
    unsaved_ = {};

    journal_.setState(kFileWasRemovedKey, {});
    history().setClean();

    if (moves) {
        for (const fs::path& old : std::exchange(filesEverUsed_, {})) {
            filesEverUsed_.insert(root / pathInProject(project_.root, old));
        }
        enterProject(root);
    }

    startJournal();
    watchFiles();
    Q_EMIT refreshed();
    return {};
}

Result<void> Document::writeWithUsers(const fs::path& file, std::string_view content) {
    const Prefabs onDisk(world().schema(), world().services().readScene);
    const std::string path = pathInProject(project_.root, file_);
    const Scene saved = savedScene();
    const PrefabChange change = changeBetween(saved, scene_, idChanges_);
    if (change.ids.empty() && change.handovers.empty()) {
        return writeAtomically(file, content);
    }

    const Rewrite rewrite = followingPrefab(path, change, onDisk, world().schema());
    if (const auto rewritten = rewriteScenes(project_.root, rewrite); !rewritten) {
        return failure("some of its entities have new ids, which the scenes that place it must follow; {}",
                       rewritten.error());
    }

    if (Result<void> written = writeAtomically(file, content); !written) {
        rewriteScenes(project_.root, followingPrefab(path, changeBetween(scene_, saved, idChanges_), onDisk,
                                                     world().schema()));
        return written;
    }

    Q_EMIT idsSaved(rewrite);
    return {};
}

Result<void> Document::checkSavingAs(const std::string& path) const {
    // Read afresh, since another tab may have been saved just now. A cycle that is on disk already stops no
    // save.
    const Prefabs onDisk(world().schema(), world().services().readScene);
    for (const std::string& prefab : prefabsOf(scene_)) {
        if (Result<void> checked = onDisk.checkForCycle(prefab, path);
            !checked && (path != pathInProject(project_.root, file_) ||
                         !prefabsOf(onDisk.load(path)->file.scene).contains(prefab))) {
            return checked;
        }
    }
    return {};
}

Result<void> Document::bringFilesTo(const fs::path& root) {
    std::vector<fs::path> files = filesNamedIn(scene_, project_.root, schema_);
    Names paths = world().systemFiles();
    for (const fs::path& file : filesEverUsed_) {
        paths.push_back(pathInProject(project_.root, file));
    }
    std::ranges::move(withFilesTheyName(paths, project_.root, schema_), std::back_inserter(files));
    return copyMissing(files, project_.root, root);
}

Diagnostics Document::exportTo(const fs::path& folder, const PlayerFiles& player,
                               const ExportOptions& options) const {
    const std::string path =
        file_.empty() ? fmt::format("untitled{}", kSceneSuffix) : pathInProject(project_.root, file_);

    Diagnostics diagnostics;
    const Project project = projectAround(project_.root, diagnostics);
    exportScene(schema_, project, path, {path, text()}, folder, diagnostics, player, options);
    std::erase_if(diagnostics, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    return diagnostics;
}

void Document::follow(const Rewrite& rewrite, const Moves& moves) {
    preview({});
    const fs::path oldFile = file_;
    if (const auto moved = moves.find(file_.empty() ? "" : pathInProject(project_.root, file_));
        moved != moves.end()) {
        file_ = project_.root / moved->second;
    }

    // It expects of its file what the rewriting has made of the text that it knew.
    std::string onDisk = rewrite.text(source_.text());
    const bool wasRewritten = onDisk != source_.text();
    const IdMap<std::size_t> aliases = source_.aliases();
    source_ = SourceMap(file_.string(), std::move(onDisk));
    for (const auto& [id, item] : aliases) {
        source_.addAlias(id, item);
    }

    world().assets().rescan();
    rewriteHistory(rewrite, InstanceIndex(scene_));
    unsaved_.follow(rewrite);
    const Edits edits = rewrite.editsFor(scene_);
    apply(edits, std::nullopt);
    if (wasRewritten || !edits.empty() || file_ != oldFile) {
        startJournal();
    }

    watchFiles();
    rescanFiles();
}

} // namespace diorama
