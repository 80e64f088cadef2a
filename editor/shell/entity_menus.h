#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/model/current_source.h"

class QMenu;
class QWidget;

namespace diorama {

/// The commands that act on entities, for the menu bar, the toolbar and the hierarchy to share.
class EntityMenus final : public QObject {
    Q_OBJECT

public:
    /// `spawnPoint` gives the place for a new root.
    EntityMenus(CurrentSource& source, QWidget& window, const EditorFeature& features,
                std::function<glm::vec3()> spawnPoint);

    QMenu& createMenu() const { return *create_; }
    QMenu& entityMenu() const { return *entity_; }

Q_SIGNALS:
    void renameRequested();
    void prefabRequested();
    void variantRequested();

private:
    QMenu* makeCreateMenu(const QString& title, bool asChild);
    void create(const Preset& preset, bool asChild);
    void placePrefab(bool asChild);
    void unpack();
    void toggleIsolation();
    QList<QAction*> makeFeatureCommands();
    void run(const CommandType& command);

    CurrentSource& source_;
    QWidget& window_;
    const EditorFeature& features_;
    std::function<glm::vec3()> spawnPoint_;
    QMenu* create_;
    QMenu* entity_;

    /// By a command's name, what its form held last.
    std::map<QString, Value> lastValues_;
};

} // namespace diorama
