#pragma once

#include "assets/files.h"
#include <QFileSystemModel>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace diorama {

/// The folders of a project. Paths are the project's.
class FolderTree final : public QTreeView {
    Q_OBJECT

public:
    FolderTree();

    void showFolder(const fs::path& root, const std::string& folder);

    /// The root if there is no row.
    std::string folderAt(QPoint place) const;

Q_SIGNALS:
    void folderChosen(const std::string& folder);

private:
    std::string folderOf(const QModelIndex& index) const;

    fs::path root_;
    QFileSystemModel files_;
    QSortFilterProxyModel* folders_;
    bool isFollowing_ = false;
};

} // namespace diorama
