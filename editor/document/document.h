#pragma once

#include "editor/document/asset_stores.h"
#include "editor/document/journal.h"
#include "editor/source/asset_sync.h"
#include "editor/source/file_watcher.h"
#include "editor/source/undoable_source.h"
#include "engine/scene/random_ids.h"
#include "engine/world/mirror.h"
#include "serialization/game.h"
#include "serialization/installation.h"
#include "serialization/references.h"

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

    const World& world() const override { return game_->world(); }
    SceneEntity authored(std::string_view id) const override { return mirror_->find(id); }
    Diagnostics problems(std::size_t located) const override;
    Diagnostics problemsOf(std::string_view id) const override { return mirror_->problemsOf(id); }

    void audition(const std::string& id, const std::string& component,
                  const std::vector<Member>& fields) override;
    std::string newId() override { return ids_.next(); }
    Result<std::string> adoptFile(const fs::path& file, const AssetKind& kind) override;

    /// "Untitled" until it is saved.
    QString title() const;

    /// Empty until it is saved.
    const fs::path& file() const { return file_; }
    const Scene& scene() const { return scene_; }
    const Project& project() const { return project_; }

    bool isModified() const { return !history().isClean(); }

    /// What saving would write.
    std::string text() const;

    bool isFromNewerVersion() const;
    /// Whether another program has written the file since it was opened or saved here.
    bool changedOnDisk() const;

    /// Saving into another project brings along the assets that are missing there.
    Result<void> saveAs(const fs::path& file);

    /// Exports the scene as it is now, saved or not. Returns what stood in the way.
    Diagnostics exportTo(const fs::path& folder, const PlayerFiles& player = {}) const;

    /// Takes in the changes to some of the project's files. It also notices them by itself, a moment later.
    void reload(const Names& paths);

    /// Looks again for assets that failed to load.
    void rescanFiles();

    /// Assets load in the background, unless it waits. Turning that on waits for those that are loading.
    void setWaitsForAssets(bool waits);

    /// After files have moved, and the references on disk were rewritten.
    void follow(const Moves& moves);

    /// Takes the work that a journal holds, as one step, merged with whatever has happened to the file since.
    Result<void> recover(const Replay& replay);

Q_SIGNALS:
    /// After its diorama.json or a plugin was saved.
    void projectReloaded();

private:
    Document(const Schema& schema, Scene scene, Stores stores);

    static std::unique_ptr<Document> unsaved(const Schema& schema, Scene scene, const fs::path& projectRoot,
                                             Stores stores);

    /// Builds the World anew, and emits `reset`.
    void enterProject(const fs::path& folder, const Progress& progress = {});
    void watchFiles();

    // document_file.cpp has these.
    std::optional<SceneFile> readWith(SourceMap text, Names ids, Diagnostics& diagnostics);
    Result<void> become(const Scene& wanted, const QString& label);
    void takeChangesFromDisk();
    void startJournal();
    void record(const Edits& edits);
    Result<void> bringFilesTo(const fs::path& root);

    Result<Edits> change(const Edits& edits) override;
    Result<Edits> translate(const Edits& edits) const override;

    /// Refuses a project path at which the scene would be its own prefab.
    Result<void> checkSavingAs(const std::string& path) const;

    /// Without the project's plugins.
    const Schema& schema_;
    Stores stores_;
    Scene scene_;
    fs::path file_;
    SourceMap source_;
    bool isRespelt_ = false;
    RandomIds ids_;

    /// What the reader mended; saving settles it.
    Diagnostics readingProblems_;

    /// Holds the assets of a scene that has no folder yet.
    std::unique_ptr<QTemporaryDir> scratchFolder_;
    Project project_;
    Diagnostics projectProblems_;
    std::unique_ptr<Game> game_;
    std::unique_ptr<Mirror> mirror_;
    std::unique_ptr<AssetSync> assetSync_;
    bool waitsForAssets_ = false;
    std::unique_ptr<Journal> journal_;

    /// What went into the last merge with the file, for as long as nothing has been done since.
    struct Unmerged {
        Scene base;
        Scene ours;
    };
    std::optional<Unmerged> unmerged_;

    FileWatcher watcher_;

    std::set<fs::path> filesEverUsed_;
};

} // namespace diorama
