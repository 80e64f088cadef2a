#include "editor/panels/assets/folder_tree.h"

#include "editor/model/text.h"
#include "editor/panels/assets/listing.h"
#include "editor/widgets/theme.h"
#include <QScopedValueRollback>

namespace diorama {
namespace {

/// Shows the root as the only row below its own parent.
class ListedFolders final : public QSortFilterProxyModel {
public:
    ListedFolders(const fs::path& root, QObject* parent) : QSortFilterProxyModel(parent), root_(root) {}

    QVariant data(const QModelIndex& index, int role) const override {
        return role == Qt::DecorationRole ? theme::icon("folder") : QSortFilterProxyModel::data(index, role);
    }

    /// Qt would give every folder an arrow until it is opened.
    bool hasChildren(const QModelIndex& parent) const override {
        if (!parent.isValid() || rowCount(parent) > 0) {
            return true;
        }

        std::error_code error;
        return std::ranges::any_of(
            fs::directory_iterator(parent.data(QFileSystemModel::FilePathRole).toString().toStdString(),
                                   error),
            [&](const fs::directory_entry& each) {
                return each.is_directory(error) && isWorthListing(each.path());
            });
    }

protected:
    bool filterAcceptsColumn(int column, const QModelIndex& /*parent*/) const override { return column == 0; }

    bool filterAcceptsRow(int row, const QModelIndex& parent) const override {
        const fs::path folder = sourceModel()
                                    ->index(row, 0, parent)
                                    .data(QFileSystemModel::FilePathRole)
                                    .toString()
                                    .toStdString();
        return !pathInProject(folder, root_).empty() ||
               (!pathInProject(root_, folder).empty() && isWorthListing(folder));
    }

private:
    const fs::path& root_;
};

} // namespace

FolderTree::FolderTree() : folders_(new ListedFolders(root_, this)) {
    setObjectName("folders");
    setAccessibleName(tr("Folders"));
    setHeaderHidden(true);
    setIndentation(12);
    setUniformRowHeights(true);
    setIconSize({14, 14});
    setEditTriggers(NoEditTriggers);

    // The project itself may lie in a hidden folder.
    files_.setFilter(QDir::AllDirs | QDir::NoDotAndDotDot | QDir::Hidden);
    folders_->setSourceModel(&files_);
    setModel(folders_);

    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (!isFollowing_ && hasFocus()) {
            Q_EMIT folderChosen(folderOf(index));
        }
    });
}

void FolderTree::showFolder(const fs::path& root, const std::string& folder) {
    const QScopedValueRollback following(isFollowing_, true);
    const auto rowOf = [&](const fs::path& path) {
        return folders_->mapFromSource(files_.index(pathToQt(path)));
    };

    if (std::exchange(root_, root) != root) {
        files_.setRootPath(pathToQt(root));
        folders_->invalidate();
        setRootIndex(rowOf(root).parent());
        expand(rowOf(root));
    }
    setCurrentIndex(rowOf(root / folder));
}

std::string FolderTree::folderAt(QPoint place) const {
    return folderOf(indexAt(place));
}

std::string FolderTree::folderOf(const QModelIndex& index) const {
    const std::string folder =
        index.isValid()
            ? pathInProject(root_, index.data(QFileSystemModel::FilePathRole).toString().toStdString())
            : "";
    return folder == "." ? "" : folder;
}

} // namespace diorama
