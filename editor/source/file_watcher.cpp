#include "editor/source/file_watcher.h"

#include "editor/source/text.h"

#include <QApplication>

namespace diorama {

FileWatcher::FileWatcher() {
    connect(&system_, &QFileSystemWatcher::fileChanged, this, [this] { comparing_.request(); });
    connect(&system_, &QFileSystemWatcher::directoryChanged, this, [this] { comparing_.request(); });
}

void FileWatcher::watch(const fs::path& root, const Names& paths) {
    if (std::exchange(root_, root) != root) {
        stamps_.clear();
    }

    const std::size_t known = stamps_.size();
    for (const std::string& path : paths) {
        if (!path.empty() && !stamps_.contains(path) && resolveInProject(root, path)) {
            stamps_[path] = stampOf(root_ / path);
        }
    }
    if (stamps_.size() != known) {
        subscribe();
    }
}

void FileWatcher::subscribe() {
    QStringList places;
    for (const auto& [path, stamp] : stamps_) {
        // The folder tells of a file that is made or replaced, and the file of being written in place.
        std::error_code error;
        fs::path folder = (root_ / path).parent_path();
        while (!fs::exists(folder, error) && folder.has_relative_path()) {
            folder = folder.parent_path();
        }

        places << pathToQt(folder);
        if (fs::exists(root_ / path, error)) {
            places << pathToQt(root_ / path);
        }
    }

    if (const QStringList old = system_.files() + system_.directories(); !old.isEmpty()) {
        system_.removePaths(old);
    }
    places.removeDuplicates();
    system_.addPaths(places);
}

void FileWatcher::compare() {
    // A reload can end the very widget that is waiting for a dialog, or is being dragged.
    if (QApplication::activeModalWidget() != nullptr || QApplication::mouseButtons() != Qt::NoButton) {
        comparing_.request();
        return;
    }

    subscribe();
    Names paths;
    for (auto& [path, stamp] : stamps_) {
        if (const FileStamp now = stampOf(root_ / path); std::exchange(stamp, now) != now) {
            paths.push_back(path);
        }
    }

    if (!paths.empty()) {
        Q_EMIT changed(paths);
    }
}

} // namespace diorama
