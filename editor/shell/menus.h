#pragma once

#include "editor/shell/shortcuts.h"
#include <QMenu>
#include <QObject>

namespace diorama {

class MainWindow;

/// A window's menu bar and toolbar, with the keys that the user has chosen.
class Menus final : public QObject {
    Q_OBJECT

public:
    explicit Menus(MainWindow& window);

private:
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addToolsMenu();
    void addGameMenu();
    void addBookmarks(QMenu& view);
    void addHelpMenu();
    void fillToolBar();

    MainWindow& window_;
    std::optional<Shortcuts> shortcuts_;
};

} // namespace diorama
