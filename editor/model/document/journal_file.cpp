#include "editor/model/document/journal_file.h"

#include <QDir>
#include <QStandardPaths>
#include <QSysInfo>
#include <QUuid>

namespace diorama {
namespace {

QDir journalFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/journals";
}

} // namespace

JournalFile::JournalFile()
    : JournalFile(journalFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".journal")) {}

JournalFile::JournalFile(const QString& path) : path_(path), lock_(path + ".lock") {
    // A lock is stale when its process is gone, however long it has been held.
    lock_.setStaleLockTime(0);
}

std::vector<std::unique_ptr<JournalFile>> JournalFile::orphans() {
    std::vector<std::unique_ptr<JournalFile>> found;
    for (const QFileInfo& file :
         journalFolder().entryInfoList({"*.journal"}, QDir::Files, QDir::Time | QDir::Reversed)) {
        if (std::unique_ptr<JournalFile> journal(new JournalFile(file.filePath())); journal->takeOverLock()) {
            found.push_back(std::move(journal));
        }
    }
    return found;
}

bool JournalFile::lock() {
    return lock_.isLocked() || (journalFolder().mkpath(".") && lock_.tryLock());
}

void JournalFile::discard() {
    QFile::remove(path_);
}

std::optional<Result<Replay>> JournalFile::replay() const {
    const Result<std::string> bytes = readFile(path_.toStdString());
    return bytes && endsWithinItsStart(*bytes) ? std::nullopt : std::optional(bytes.and_then(replayJournal));
}

bool JournalFile::takeOverLock() {
    qint64 process = 0;
    QString host;
    QString program;
    if (lock_.getLockInfo(&process, &host, &program) && host != QSysInfo::machineHostName()) {
        otherHost_ = host;
    }

    // Qt never finds another computer's lock stale. But it removes one only if no process holds the file.
    const bool isLocked = lock_.tryLock() || (lock_.removeStaleLockFile() && lock_.tryLock());

    // On a full disk no lock can be written, and the work is needed all the more.
    return isLocked || !QFile::exists(path_ + ".lock");
}

} // namespace diorama
