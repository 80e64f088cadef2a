#pragma once

#include "editor/model/current_source.h"

#include "editor/extension/editor_feature.h"
#include <QAbstractItemModel>
#include <QIcon>

namespace diorama {

/// The entity tree as Qt wants it, with numbered rows. While a search is set, the flat list of its matches.
class HierarchyModel final : public QAbstractItemModel {
    Q_OBJECT

public:
    /// Qt lays out a tree by recursion, so what lies deeper has no row. A search finds it.
    static constexpr int kDeepestRow = 256;

    /// During a search: the names of a row's ancestors, nearest first.
    static constexpr int kParentsRole = Qt::UserRole;

    explicit HierarchyModel(CurrentSource& source, QObject* parent = nullptr);
    void setIcons(std::vector<IconChoice> icons) { icons_ = std::move(icons); }

    void setSearch(const QString& words);
    bool isSearching() const { return !search_.isEmpty(); }

    QModelIndex indexOf(std::string_view id) const;
    const std::string& idAt(const QModelIndex& index) const { return rowAt(index).id; }

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    bool hasChildren(const QModelIndex& parent = {}) const override {
        return !rowAt(parent).children.empty();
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

private:
    struct Row {
        std::string id;
        Row* parent = nullptr;
        int number = 0;

        /// From 1, as of the last rebuild.
        int depth = 0;
        std::vector<Row*> children;
    };

    QIcon iconOf(Entity entity) const;
    QString parentsOf(Entity entity) const;
    const Row& rowAt(const QModelIndex& index) const;
    Row& rowOf(std::string_view id);
    QModelIndex indexOf(const Row& row) const;

    void rebuild();
    void follow(const Edits& edits);
    bool reachesTooDeep(Entity root) const;
    bool comesFromTooDeep(const Edit& edit) const;
    void insert(const InsertEntity& edit);
    void remove(const RemoveEntity& edit);
    void move(const MoveEntity& edit);

    int placeFor(const Row& parent, std::string_view before);
    void add(const std::string& id, Row& parent, int place);
    static void attach(Row& row, Row& parent, int place);
    static void detach(Row& row);

    CurrentSource& source_;
    std::vector<IconChoice> icons_;
    QString search_;
    bool isCutOff_ = false;
    Row top_;
    IdMap<Row> rows_;
};

} // namespace diorama
