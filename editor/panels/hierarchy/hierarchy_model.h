#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/model/current_source.h"
#include "editor/panels/hierarchy/entity_rows.h"

#include <QAbstractItemModel>
#include <QIcon>
#include <QItemSelection>

namespace diorama {

/// The entity tree as Qt wants it, with numbered rows. While a search is set, the flat list of its matches.
class HierarchyModel final : public QAbstractItemModel {
    Q_OBJECT

public:
    /// During a search: the names of a row's ancestors, nearest first.
    static constexpr int kParentsRole = Qt::UserRole;

    explicit HierarchyModel(CurrentSource& source, QObject* parent = nullptr);
    void setIcons(std::vector<IconChoice> icons) { icons_ = std::move(icons); }

    void setSearch(const QString& words);
    bool isSearching() const { return !search_.isEmpty(); }

    QModelIndex indexOf(std::string_view id) const;

    /// Runs of the rows of those entities, as far as they have been asked for. It makes no row.
    QItemSelection knownRowsOf(std::span<const Entity> entities) const;
    bool hasRowFor(std::string_view id) const { return rows_.find(id) != nullptr; }

    /// The selected entities that lie in branches which were never opened.
    Ids selectedWithoutRows() const;

    const std::string& idAt(const QModelIndex& index) const { return rowAt(index).id; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override {
        return EntityRows::hasChildren(source_->world(), rowAt(parent));
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool canDropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                         const QModelIndex& parent) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

Q_SIGNALS:
    /// Entities have come or gone below rows that were never opened, whose arrows may be wrong now.
    void closedRowsChanged();

private:
    using Row = EntityRows::Row;

    QIcon iconOf(Entity entity) const;
    QString parentsOf(Entity entity) const;
    Row& rowAt(const QModelIndex& index) const;
    QModelIndex indexOf(const Row& row) const;

    void rebuild();
    std::vector<Entity> matches() const;
    void follow(const Edits& edits);
    bool reachesTooDeep(Entity root) const;
    bool comesFromTooDeep(const Edit& edit) const;
    void insert(const InsertEntity& edit);
    void remove(const RemoveEntity& edit);
    void move(const MoveEntity& edit);

    /// Null unless its children have rows.
    Row* filledRow(std::string_view id) const;
    int placeFor(const Row& parent, std::string_view before) const;

    CurrentSource& source_;
    std::vector<IconChoice> icons_;
    QString search_;

    /// Asking for rows makes them.
    mutable EntityRows rows_;

    /// The World is ahead of the rows then, so none must be made from it.
    bool isFollowing_ = false;
};

} // namespace diorama
