#pragma once

#include "editor/extension/editor_feature.h"
#include <QDockWidget>

namespace diorama {

class AssetPanel;
class MainWindow;

/// The features' panels in a window, and the focus among them.
class Docks final : public QObject {
    Q_OBJECT

public:
    Docks(MainWindow& window, const EditorFeature& features);
    ~Docks() override;

    const QList<QDockWidget*>& all() const { return docks_; }
    AssetPanel& assets() const;
    void focusNextPanel(int step);

private:
    QDockWidget* addDock(const QString& name, QWidget* panel, Qt::DockWidgetArea area);
    QDockWidget* named(const QString& name) const;
    void connectHierarchy();
    void connectConsole();
    void connectAssets();
    void markFocusedDock();

    MainWindow& window_;
    std::unique_ptr<Thumbnails> thumbnails_;
    QList<QDockWidget*> docks_;
};

} // namespace diorama
