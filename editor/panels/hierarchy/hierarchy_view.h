#pragma once

#include "editor/panels/hierarchy/hierarchy_model.h"

#include <QTreeView>

#include <set>

namespace diorama {

/// The tree of rows. Its selection is the source's, and it remembers what is expanded across resets.
class HierarchyView final : public QTreeView {
    Q_OBJECT

public:
    explicit HierarchyView(CurrentSource& source);

    HierarchyModel& entities() { return model_; }

    void selectAll() override;

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    bool viewportEvent(QEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void startDrag(Qt::DropActions actions) override;

private:
    void reportSelection(const QModelIndex& clicked);
    void showSelection();
    void restoreExpansion();

    /// Such rows open only when the user opens them.
    bool isPartOfInstance(const std::string& id) const;
    void expandNewParent(const QModelIndex& parent);

    CurrentSource& source_;
    HierarchyModel model_;

    /// While the model or the source changes the view's selection, the view must not report it back.
    bool following_ = false;
    bool revealsSelection_ = true;
    bool isRestoring_ = false;

    /// The row under the button. It counts as picked only once that is let go, so that the inspector stays as
    /// it is while the row is dragged onto one of its fields.
    QPersistentModelIndex pressed_;
};

} // namespace diorama
