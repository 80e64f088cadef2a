#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/model/current_source.h"

#include <QWidget>

class QLineEdit;
class QMenu;

namespace diorama {

class HierarchyView;

class HierarchyPanel final : public QWidget {
    Q_OBJECT

public:
    /// `createMenu` hangs on the plus button, and `contextMenu` on a right click.
    HierarchyPanel(CurrentSource& source, QMenu& createMenu, QMenu& contextMenu,
                   const EditorFeature& features);

    void startSearch();
    void renameCurrent();
    void collapseAll();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void selectFirstMatch();

    CurrentSource& source_;
    QLineEdit* search_;
    HierarchyView* view_;
};

} // namespace diorama
