#pragma once

#include "assets/files.h"
#include "editor/source/throttle.h"
#include "engine/schema/descriptions.h"

#include <QFileSystemWatcher>
#include <map>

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
    void subscribe(const Names& paths);
    void compare();

    fs::path root_;
    std::map<std::string, FileStamp> stamps_;
    QFileSystemWatcher system_;

    /// Text editors save in several steps.
    Throttle comparing_{100, [this] { compare(); }};
};

} // namespace diorama
