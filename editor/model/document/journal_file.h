#pragma once

#include "serialization/journal_format.h"

#include <QFileInfo>
#include <QLockFile>
#include <memory>

namespace diorama {

/// One journal on the disk, locked against other editors for as long as this lives. The file stays until it
/// is discarded.
class JournalFile {
public:
    /// A name that no other has, so two editors on one scene never share one. It is not locked yet.
    JournalFile();

    /// Those whose editors have died, oldest first.
    static std::vector<std::unique_ptr<JournalFile>> orphans();

    bool lock();
    void discard();

    /// Nothing if it was cut short before it could hold any work.
    std::optional<Result<Replay>> replay() const;

    const QString& path() const { return path_; }

    /// The computer that wrote an orphan, if that is another one.
    const QString& otherHost() const { return otherHost_; }

private:
    explicit JournalFile(const QString& path);

    bool takeOverLock();

    QString path_;
    QLockFile lock_;
    QString otherHost_;
};

} // namespace diorama
