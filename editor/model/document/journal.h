#pragma once

#include "editor/model/document/background_sync.h"
#include "editor/model/document/journal_file.h"
#include "editor/model/throttle.h"
#include "serialization/json/source_map.h"

#include <QFile>
#include <future>

namespace diorama {

/// Writes every command of one open scene to a file as it happens. What the disk has no room for waits in
/// memory, and is written when it has. The file outlasts the editor unless it is discarded.
class Journal final : public QObject {
    Q_OBJECT

public:
    /// Begins a new file with a scene's text, and the lines of its unsaved work. The last file goes once the
    /// new one is safe, or at once if there are no such lines.
    void start(const JournalHead& head, std::string_view sceneText, std::string_view unsavedLines);

    /// The same without unsaved work. A huge text is written in the background, since nothing depends on it
    /// until there is an edit.
    void start(const JournalHead& head, const SourceMap& saved);

    void append(const Edits& edits);

    /// Keeps a value beside the scene, such as its camera, through every new start.
    void setState(const std::string& key, const Value& value);

    /// Has an orphan whose work was recovered go as the last file does.
    void succeed(std::unique_ptr<JournalFile> orphan) { predecessors_.push_back(std::move(orphan)); }

    /// Removes its files, and writes no more.
    void discard();

    /// Why some of it is not written yet, or empty.
    const QString& failure() const { return failure_; }

Q_SIGNALS:
    void failureChanged();

    /// Its file was removed, or did not reach the disk, so it has to be started again.
    void lost();

private:
    void beginFile(bool hasUnsavedWork);
    void awaitWorker();
    void write(std::string_view bytes);

    /// Returns what the file did not take.
    std::string_view writeSome(std::string_view bytes);

    void catchUp();
    void discardPredecessors();
    void setFailure(const QString& failure);

    std::unique_ptr<JournalFile> file_;
    std::unique_ptr<QFile> stream_;
    std::optional<BackgroundSync> sync_;
    std::vector<std::unique_ptr<JournalFile>> predecessors_;
    std::string backlog_;

    /// While it is valid, a worker has the stream. It gives what the file did not take.
    std::future<std::string> writing_;

    Value state_;
    QString failure_;
    Throttle retrying_{250, [this] { catchUp(); }};
};

} // namespace diorama
