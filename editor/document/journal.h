#pragma once

#include "serialization/journal_format.h"

#include <QFile>
#include <QFileInfo>
#include <QLockFile>

namespace diorama {

/// A file that has every command of one open scene as it happens. It outlasts the editor only after a crash.
class Journal {
public:
    /// Starts one. Each has a name of its own, so two editors on one scene never share one.
    Journal(const JournalHead& head, std::string_view sceneText);

    /// Removes the file, unless it is kept.
    ~Journal();

    /// False if this, or anything before it, could not be written.
    bool append(const Edits& edits);

    /// Those whose editors have died, locked against other editors. They are kept until they are discarded.
    static std::vector<std::unique_ptr<Journal>> orphans();

    Result<Replay> replay() const;
    QFileInfo file() const { return QFileInfo(file_); }
    void discard() { isKept_ = false; }

private:
    explicit Journal(const QString& path);
    bool write(std::string_view bytes);

    QFile file_;
    QLockFile lock_;
    bool isKept_ = true;
    bool isWhole_ = true;
};

} // namespace diorama
