#pragma once

#include "editor/model/document/journal.h"
#include "editor/model/document/unsaved_work.h"
#include "serialization/changed_ids.h"
#include "serialization/references.h"
#include "serialization/scene_reader.h"

namespace diorama {

class Document;

/// What of a Document is on disk: its file, as it was last read or written, and its journal.
class DocumentFile final : public QObject {
    Q_OBJECT

public:
    explicit DocumentFile(Document& document);

    /// Empty until it is saved.
    const fs::path& path() const { return path_; }
    const SourceMap& source() const { return source_; }
    Journal& journal() { return journal_; }

    /// What the reader mended; saving settles it.
    const Diagnostics& readingProblems() const { return readingProblems_; }

    void beginUntitled();
    void noteOpened(fs::path path, SceneFile file, Diagnostics problems);
    void startJournal();

    bool changedOnDisk() const;
    bool hasMarkersOnDisk() const { return hasMarkersOnDisk_; }

    /// Merges what another program has written with the unsaved work.
    void takeChangesFromDisk();
    Result<void> recover(const Replay& replay, std::unique_ptr<JournalFile>& orphan);

    /// Refuses a project path at which the scene would be its own prefab.
    Result<void> checkSavingAs(const std::string& path) const;

    /// Writing to its own file has the scenes that place it follow its changed ids.
    Result<void> write(const fs::path& destination);

    /// Returns whether the file has moved, or was rewritten.
    bool follow(const Rewrite& rewrite, const Moves& moves);

private:
    std::optional<SceneFile> readWith(SourceMap text, Names ids, Diagnostics& diagnostics);
    Result<void> become(const Scene& wanted, const QString& label);
    Scene savedScene();
    void record(const Edits& edits);
    void noteIdChange(const IdChange& change);
    Result<void> writeWithUsers(const fs::path& file, std::string_view content);

    Document& document_;
    fs::path path_;
    SourceMap source_;
    bool isRespelt_ = false;
    Diagnostics readingProblems_;

    Journal journal_;
    bool recordsEdits_ = true;
    UnsavedWork unsaved_;

    /// All that were made while it was open, saved or not, since undo may cross any of them again.
    std::vector<IdChange> idChanges_;

    /// What an untitled scene began as.
    std::string startingText_;
    bool hasMarkersOnDisk_ = false;
};

} // namespace diorama
