#pragma once

#include "assets/files.h"
#include "editor/model/throttle.h"
#include "engine/schema/descriptions.h"

#include <QFileSystemWatcher>
#include <map>
#include <set>

namespace diorama {

/// Tells when some of a project's files are written, replaced, made or removed.
class FileWatcher final : public QObject {
    Q_OBJECT

public:
    FileWatcher();

    /// The files need not exist.
    void watch(const fs::path& root, const Names& paths);

Q_SIGNALS:
    void changed(const diorama::Names& paths);

private:
    /// The files and folders to which the system must listen for those paths.
    QStringList placesOf(const Names& paths) const;
    /// Those that may have changed. A folder that is as it was vouches for its files, unless the system has
    /// named them.
    Names suspects();
    void compare();

    fs::path root_;
    std::map<std::string, FileStamp> stamps_;
    std::map<std::string, FileStamp> folderStamps_;
    QFileSystemWatcher system_;

    /// The files and folders that the system has named since the last comparison.
    std::set<std::string> touched_;

    /// Text editors save in several steps.
    Throttle comparing_{100, [this] { compare(); }};
};

} // namespace diorama
