#include "editor/model/document/journal.h"

#include "serialization/atomic_file.h"

namespace diorama {

void Journal::start(const JournalHead& head, std::string_view sceneText, std::string_view unsavedLines) {
    beginFile(!unsavedLines.empty());
    write(journalStart(head, sceneText.size()));
    write(sceneText);
    write(journalStateLine(state_));
    write(unsavedLines);
    catchUp();
}

void Journal::start(const JournalHead& head, const SourceMap& saved) {
    constexpr std::size_t kHugeText = 8 << 20;
    if (saved.text().size() < kHugeText) {
        start(head, saved.text(), {});
        return;
    }

    beginFile(false);
    write(journalStart(head, saved.text().size()));
    if (backlog_.empty()) {
        writing_ =
            std::async(std::launch::async, [this, saved] { return std::string(writeSome(saved.text())); });
    } else {
        write(saved.text());
    }
    write(journalStateLine(state_));
    catchUp();
}

void Journal::beginFile(bool hasUnsavedWork) {
    awaitWorker();
    sync_.reset();
    backlog_.clear();
    if (file_) {
        predecessors_.push_back(std::move(file_));
    }
    if (!hasUnsavedWork) {
        discardPredecessors();
    }

    file_ = std::make_unique<JournalFile>();
    stream_ = std::make_unique<QFile>(file_->path());
}

void Journal::awaitWorker() {
    if (writing_.valid()) {
        backlog_.insert(0, writing_.get());
    }
}

void Journal::append(const Edits& edits) {
    if (!file_) {
        return;
    }
    if (writing_.valid()) {
        awaitWorker();
        catchUp();
    }
    if (stream_->isOpen() && (!stream_->exists() || (sync_ && sync_->hasFailed()))) {
        Q_EMIT lost();
        return;
    }

    if (!sync_) {
        sync_.emplace(file_->path().toStdString());
    }

    // The step is in the file as soon as it would be otherwise, and the window need not wait for that.
    constexpr std::size_t kManyEdits = 20'000;
    if (edits.size() > kManyEdits && backlog_.empty() && stream_->isOpen()) {
        writing_ = std::async(std::launch::async,
                              [this, edits] { return std::string(writeSome(journalLine(edits))); });
    } else {
        write(journalLine(edits));
    }
    catchUp();
}

void Journal::setState(const std::string& key, const Value& value) {
    if (state_[key] == value) {
        return;
    }

    state_ = state_.with(key, value);
    if (file_) {
        write(journalStateLine(Value::object({{key, value}})));
        catchUp();
    }
}

void Journal::discard() {
    awaitWorker();
    sync_.reset();
    backlog_.clear();
    if (file_) {
        predecessors_.push_back(std::move(file_));
    }
    discardPredecessors();
}

void Journal::write(std::string_view bytes) {
    backlog_ += backlog_.empty() && !writing_.valid() ? writeSome(bytes) : bytes;
}

std::string_view Journal::writeSome(std::string_view bytes) {
    if (!stream_->isOpen() && file_->lock()) {
        stream_->open(QFile::WriteOnly | QFile::Unbuffered, QFile::ReadOwner | QFile::WriteOwner);
    }

    while (stream_->isOpen() && !bytes.empty()) {
        const qint64 written = stream_->write(bytes.data(), std::ssize(bytes));
        if (written <= 0) {
            break;
        }
        bytes.remove_prefix(written);
    }
    return bytes;
}

void Journal::catchUp() {
    if (!file_) {
        return;
    }

    if (writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        retrying_.request();
        return;
    }

    awaitWorker();
    backlog_.erase(0, backlog_.size() - writeSome(backlog_).size());
    if (sync_ && stream_->isOpen()) {
        sync_->request();
    }
    if (!backlog_.empty()) {
        setFailure(stream_->isOpen() ? stream_->errorString()
                                     : tr("no file can be made in %1").arg(QFileInfo(file_->path()).path()));
        retrying_.request();
        return;
    }

    // Only a start with unsaved work waits here, since the file that held that work is about to go.
    const fs::path path = file_->path().toStdString();
    if (!predecessors_.empty() && !syncToDisk(path) && !syncToDisk(path.parent_path())) {
        discardPredecessors();
    }
    backlog_.shrink_to_fit();
    setFailure({});
}

void Journal::discardPredecessors() {
    for (const std::unique_ptr<JournalFile>& old : std::exchange(predecessors_, {})) {
        old->discard();
    }
}

void Journal::setFailure(const QString& failure) {
    if (std::exchange(failure_, failure) != failure) {
        Q_EMIT failureChanged();
    }
}

} // namespace diorama
