#pragma once

#include "editor/model/asset_sync.h"
#include "editor/model/document/asset_stores.h"
#include "editor/model/document/document_file.h"
#include "editor/model/file_watcher.h"
#include "editor/model/undoable_source.h"
#include "engine/scene/random_ids.h"
#include "engine/world/mirror.h"
#include "serialization/export.h"
#include "serialization/references.h"
#include "serialization/scripting/project_rules.h"

#include <QTemporaryDir>
#include <set>

namespace diorama {

/// An open scene: its file, its history, and the edit World that mirrors it.
class Document final : public UndoableSource {
    Q_OBJECT

public:
    /// Without them, it shares its assets with no other document.
    using Stores = std::shared_ptr<AssetStores>;

    /// A new scene, in the project at `projectRoot` if one is given. The schema must outlive it.
    static std::unique_ptr<Document> untitled(const Schema& schema, const fs::path& projectRoot = {},
                                              Stores stores = {});

    /// Without entities.
    static std::unique_ptr<Document> blank(const Schema& schema);

    /// Opens a scene or a project's main scene, even with errors. Null, with the reasons, if it doesn't
    /// parse.
    static std::unique_ptr<Document> open(const Schema& schema, const fs::path& target,
                                          Diagnostics& diagnostics, Stores stores = {},
                                          const Progress& progress = {});

    /// Its journal stays if it has unsaved work that was not discarded.
    ~Document() override;

    const World& world() const override { return game_->world(); }
    SceneEntity authored(std::string_view id) const override { return mirror_->find(id); }
    Value sceneValue(std::string_view key) const override { return scene_.extras().members[key]; }
    Diagnostics problems(std::size_t located) const override;
    Diagnostics problemsOf(std::string_view id) const override { return mirror_->problemsOf(id); }

    void audition(const std::string& id, const std::string& component,
                  const std::vector<Member>& fields) override;
    bool auditionTransforms(std::span<const std::pair<Entity, Transform>> transforms) override;
    std::string newId() override { return ids_.next(); }
    Result<std::string> adoptFile(const fs::path& original, const AssetKind& kind, Gesture gesture) override;

    /// "Untitled" until it is saved.
    QString title() const;

    /// Empty until it is saved.
    const fs::path& file() const { return file_.path(); }
    const Scene& scene() const { return scene_; }
    const Project& project() const { return project_; }

    Journal& journal() { return file_.journal(); }

    /// Without the project's plugins.
    const Schema& baseSchema() const { return schema_; }

    /// What saving would write.
    std::string text() const;

    bool isFromNewerVersion() const;
    /// Whether another program has written the file since it was opened or saved here.
    bool changedOnDisk() const { return file_.changedOnDisk(); }

    /// Whether git has left conflict markers in its file, which therefore could not be taken in.
    bool hasMarkersOnDisk() const { return file_.hasMarkersOnDisk(); }

    /// Saving into another project brings along the assets that are missing there. Saving to its own file has
    /// the scenes that place it follow its changed ids.
    Result<void> saveAs(const fs::path& path);

    /// Exports the scene as it is now, saved or not. Returns what stood in the way.
    Diagnostics exportTo(const fs::path& folder, const Player& player = {},
                         const ExportOptions& options = {}) const;

    /// Takes in the changes to some of the project's files. It also notices them by itself, a moment later.
    void reload(const Names& paths);

    /// Looks again for assets that failed to load.
    void rescanFiles();

    /// Assets load in the background, unless it waits. Turning that on waits for those that are loading.
    void setWaitsForAssets(bool waits);
    void finishLoadingAssets();

    /// After the references on disk were rewritten, does the same to the scene and to its history. That is no
    /// undo step. `moves` may hold its own file.
    void follow(const Rewrite& rewrite, const Moves& moves = {});

    /// Takes the work that an orphan holds, as one step, merged with whatever has happened to the file since.
    /// The orphan goes once this document's journal is safe.
    Result<void> recover(const Replay& replay, std::unique_ptr<JournalFile>& orphan) {
        return file_.recover(replay, orphan);
    }

Q_SIGNALS:
    /// After its diorama.json or a plugin was saved.
    void projectReloaded();

    /// It was saved with changed ids, which the scenes on disk have followed.
    void idsSaved(const diorama::Rewrite& rewrite);

    /// What was kept beside the scene of a crashed editor.
    void stateRecovered(const diorama::Value& state);

private:
    Document(const Schema& schema, Scene scene, Stores stores);

    static std::unique_ptr<Document> unsaved(const Schema& schema, Scene scene, const fs::path& projectRoot,
                                             Stores stores);

    /// Builds the World anew, and emits `reset`.
    void enterProject(const fs::path& folder, const Progress& progress = {});
    void watchOwnFile();
    void followSources();

    Result<void> bringFilesTo(const fs::path& root);

    void endAudition() override;
    void showTransforms(std::span<const std::pair<Entity, Transform>> transforms);
    Result<Edits> change(const Edits& edits) override;
    Result<Edits> translate(const Edits& edits) const override;

    const Schema& schema_;
    Stores stores_;
    Scene scene_;

    RandomIds ids_;

    /// Holds the assets of a scene that has no folder yet.
    std::unique_ptr<QTemporaryDir> scratchFolder_;
    Project project_;
    Diagnostics projectProblems_;
    std::unique_ptr<Game> game_;
    std::unique_ptr<Mirror> mirror_;
    std::unique_ptr<ProjectRules> rules_;
    std::unique_ptr<AssetSync> assetSync_;
    bool waitsForAssets_ = false;

    /// The transforms as they were before an audition of them.
    std::vector<std::pair<Entity, Transform>> beforeAudition_;

    /// While a worker reads the scene, to save it.
    bool isBeingSaved_ = false;
    DocumentFile file_{*this};

    FileWatcher watcher_;

    std::set<fs::path> filesEverUsed_;
    std::optional<std::uint64_t> usedFilesRevision_;
};

/// In a journal's state: the scene's file was removed while it was open, so the journal may hold the last
/// copy.
inline constexpr const char* kFileWasRemovedKey = "fileWasRemoved";

/// In a journal's state: what the scenes that place this one have yet to follow.
inline constexpr const char* kIdChangesKey = "idChanges";

} // namespace diorama
