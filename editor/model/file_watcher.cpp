#include "editor/model/file_watcher.h"

#include "editor/model/text.h"

#include <QApplication>
#include <ranges>

namespace diorama {

namespace {

std::string folderOf(const std::string& path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string::npos ? "." : path.substr(0, slash);
}

} // namespace

FileWatcher::FileWatcher() {
    const auto touch = [this](const QString& place) {
        touched_.insert(pathInProject(root_, place.toStdString()));
        comparing_.request();
    };
    connect(&system_, &QFileSystemWatcher::fileChanged, this, touch);
    connect(&system_, &QFileSystemWatcher::directoryChanged, this, touch);
}

void FileWatcher::watch(const fs::path& root, const Names& paths) {
    if (std::exchange(root_, root) != root) {
        stamps_.clear();
        folderStamps_.clear();
    }

    Names added;
    for (const std::string& path : paths) {
        if (!path.empty() && !stamps_.contains(path) && resolveInProject(root, path)) {
            folderStamps_.try_emplace(folderOf(path), stampOf(root_ / folderOf(path)));
            stamps_[path] = stampOf(root_ / path);
            added.push_back(path);
        }
    }
    if (!added.empty()) {
        system_.addPaths(placesOf(added));
    }
}

QStringList FileWatcher::placesOf(const Names& paths) const {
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

    places.removeDuplicates();
    return places;
}

Names FileWatcher::suspects() {
    for (auto& [folder, stamp] : folderStamps_) {
        std::error_code error;
        if (const FileStamp now = stampOf(root_ / folder);
            std::exchange(stamp, now) != now || !fs::exists(root_ / folder, error)) {
            touched_.insert(folder);
        }
    }

    Names paths;
    for (const auto& [path, stamp] : stamps_) {
        if (touched_.contains(path) || touched_.contains(folderOf(path))) {
            paths.push_back(path);
        }
    }
    return paths;
}

void FileWatcher::compare() {
    // A reload can end the very widget that is waiting for a dialog, or is being dragged.
    if (QApplication::activeModalWidget() != nullptr || QApplication::mouseButtons() != Qt::NoButton) {
        comparing_.request();
        return;
    }

    // A file that was replaced is another one to the system, and a missing one may have a nearer folder by
    // now.
    Names stale = suspects();
    std::erase_if(stale, [&](const std::string& path) {
        std::error_code error;
        return !touched_.contains(path) && stamps_[path] == stampOf(root_ / path) &&
               fs::exists(root_ / path, error);
    });
    touched_.clear();

    if (const QStringList places = placesOf(stale); !places.isEmpty()) {
        system_.removePaths(places);
        system_.addPaths(places);
    }

    Names paths;
    for (const std::string& path : stale) {
        if (const FileStamp now = stampOf(root_ / path); std::exchange(stamps_[path], now) != now) {
            paths.push_back(path);
        }
    }
    if (!paths.empty()) {
        Q_EMIT changed(paths);
    }
}

} // namespace diorama
