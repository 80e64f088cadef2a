#pragma once

#include "editor/extension/thumbnails.h"
#include "editor/model/current_source.h"

#include <QAbstractListModel>
#include <QFileSystemWatcher>

namespace diorama {

/// One folder of the project, or the files of the whole project that match a search.
class AssetModel final : public QAbstractListModel {
    Q_OBJECT

public:
    struct Entry {
        enum class Kind : unsigned char { Up, Folder, File };

        Kind kind;

        /// From the project's root.
        std::string path;

        bool operator==(const Entry&) const = default;
    };

    AssetModel(CurrentSource& source, Thumbnails& thumbnails);

    const fs::path& root() const { return root_; }
    const std::string& folder() const { return folder_; }
    void setFolder(const std::string& folder);
    void setSearch(const QString& words);

    /// With the name of an asset kind, it lists the files of that kind in its folder and all below.
    void setKind(const std::string& kind);

    /// Reads the disk again. It does so by itself when the folder changes.
    void refresh();

    /// It puts that off while `isBusy`, since a new list would end a rename.
    void holdStillWhile(std::function<bool()> isBusy) { isBusy_ = std::move(isBusy); }
    bool isHoldingStill() const { return isHoldingStill_; }

    const Entry& entryAt(const QModelIndex& index) const { return entries_.at(index.row()); }
    QModelIndex indexOf(const std::string& path) const;

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(entries_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    QStringList mimeTypes() const override { return {"text/uri-list"}; }
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

    /// Never a move, which would let a file manager take the file out of the project.
    Qt::DropActions supportedDragActions() const override { return Qt::CopyAction; }

Q_SIGNALS:
    void folderChanged();
    void renameRequested(const std::string& from, const std::string& to);

private:
    std::vector<Entry> listFolder() const;
    std::vector<Entry> listMatches() const;
    /// The name of such a file is shown without its ending.
    bool isKnownByPicture(const Entry& entry) const;
    const Thumbnails::Thumbnail* thumbnailOf(const Entry& entry) const;
    QIcon iconOf(const Entry& entry) const;
    void followProject();
    void refreshUnlessBusy();

    CurrentSource& source_;
    fs::path root_;
    std::string folder_;
    QString search_;
    std::string kind_;
    std::vector<Entry> entries_;

    Thumbnails& thumbnails_;
    QFileSystemWatcher watcher_;
    std::function<bool()> isBusy_;
    bool isHoldingStill_ = false;
    Throttle refreshing_{100, [this] { refreshUnlessBusy(); }};
};

} // namespace diorama
