#pragma once

#include "editor/panels/assets/asset_model.h"
#include "editor/panels/assets/breadcrumbs.h"
#include "editor/panels/assets/folder_tree.h"
#include "editor/panels/assets/new_files.h"
#include "editor/widgets/file_drops.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QListView;

namespace diorama {

/// The project's files, to look through, drag into the scene, and arrange.
class AssetPanel final : public QWidget {
    Q_OBJECT

public:
    AssetPanel(CurrentSource& source, Thumbnails& thumbnails);

    /// Import, New Script, New Material and New Folder, which act on the folder that is shown.
    QList<QAction*> creationActions() const { return creationActions_; }

    /// The commands for entities, whose keys must do nothing to the scene while the panel has the focus.
    void setEntityActions(QList<QAction*> actions) { entityActions_ = std::move(actions); }

    /// Goes to its folder, and selects it.
    void reveal(const std::string& path);

Q_SIGNALS:
    // These concern other scenes and files too, which a panel doesn't know. All paths are the project's.
    void moveRequested(const std::string& from, const std::string& to, diorama::Gesture gesture);
    void removalRequested(const diorama::Names& paths);
    void usagesRequested(const std::string& path);
    void openRequested(const std::string& path);
    void placeRequested(const std::string& path);
    void prefabRequested(const diorama::Ids& ids, const std::string& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeBar();
    void listKinds();
    void takeDrops();
    void choose(const QModelIndex& index);
    void makePrefabIn(const std::string& folder, const Ids& ids);
    void addCreationActions();
    void showFolder();
    void showMenu(QPoint place);
    void activate(const QModelIndex& index);

    /// The folder that files go to if they are dropped there.
    std::string folderAt(QPoint place) const;
    void takeFiles(const Files& files, const std::string& folder);
    void create(NewFile kind);
    Names selectedPaths() const;
    void duplicateSelected();

    CurrentSource& source_;
    AssetModel model_;
    QListView* view_;
    QLineEdit* search_;
    Breadcrumbs* breadcrumbs_;
    QComboBox* kinds_;
    FolderTree* tree_;
    QList<QAction*> creationActions_;
    QList<QAction*> entityActions_;
};

} // namespace diorama
