#include "editor/document/journal.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace diorama {
namespace {

QDir journalFolder() {
    QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/journals");
    folder.mkpath(".");
    return folder;
}

} // namespace

Journal::Journal(const QString& path) : file_(path), lock_(path + ".lock") {
    // A lock is stale when its process is gone, however long it has been held.
    lock_.setStaleLockTime(0);
}

Journal::Journal(const JournalHead& head, std::string_view sceneText)
    : Journal(journalFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".journal")) {
    isKept_ = false;
    isWhole_ = lock_.tryLock() &&
               file_.open(QFile::NewOnly | QFile::Unbuffered, QFile::ReadOwner | QFile::WriteOwner);
    write(journalStart(head, sceneText.size()));
    write(sceneText);
}

Journal::~Journal() {
    if (!isKept_) {
        file_.remove();
    }
}

bool Journal::append(const Edits& edits) {
    return write(journalLine(edits));
}

std::vector<std::unique_ptr<Journal>> Journal::orphans() {
    std::vector<std::unique_ptr<Journal>> found;
    for (const QFileInfo& file :
         journalFolder().entryInfoList({"*.journal"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        if (std::unique_ptr<Journal> journal(new Journal(file.filePath())); journal->lock_.tryLock()) {
            found.push_back(std::move(journal));
        }
    }
    return found;
}

Result<Replay> Journal::replay() const {
    return readFile(file_.fileName().toStdString()).and_then(replayJournal);
}

bool Journal::write(std::string_view bytes) {
    isWhole_ = isWhole_ && file_.write(bytes.data(), std::ssize(bytes)) == std::ssize(bytes);
    return isWhole_;
}

} // namespace diorama
