#include "editor/source/file_watcher.h"

#include "editor/source/text.h"

#include <QApplication>
#include <ranges>

namespace diorama {

FileWatcher::FileWatcher() {
    connect(&system_, &QFileSystemWatcher::fileChanged, this, [this] { comparing_.request(); });
    connect(&system_, &QFileSystemWatcher::directoryChanged, this, [this] { comparing_.request(); });
}

void FileWatcher::watch(const fs::path& root, const Names& paths) {
    if (std::exchange(root_, root) != root) {
        stamps_.clear();
    }

    Names added;
    for (const std::string& path : paths) {
        if (!path.empty() && !stamps_.contains(path) && resolveInProject(root, path)) {
            stamps_[path] = stampOf(root_ / path);
            added.push_back(path);
        }
    }
    subscribe(added);
}

void FileWatcher::subscribe(const Names& paths) {
    QStringList places;
    for (const std::string& path : paths) {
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

    if (!places.isEmpty()) {
        places.removeDuplicates();
        system_.addPaths(places);
    }
}

void FileWatcher::compare() {
    // A reload can end the very widget that is waiting for a dialog, or is being dragged.
    if (QApplication::activeModalWidget() != nullptr || QApplication::mouseButtons() != Qt::NoButton) {
        comparing_.request();
        return;
    }

    // A file that was replaced is another one to the system.
    if (const QStringList old = system_.files() + system_.directories(); !old.isEmpty()) {
        system_.removePaths(old);
    }
    const auto all = std::views::keys(stamps_);
    subscribe({all.begin(), all.end()});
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
