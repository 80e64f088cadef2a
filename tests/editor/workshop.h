#pragma once

#include "editor/viewport/viewport.h"
#include "tests/editor/driver.h"
#include <QListView>

namespace diorama {

/// The editor in a project, with the default camera and the keyboard in the viewport.
struct Workshop : Driver {
    explicit Workshop(const std::string& entities, Folder::Files files = {});

    /// These point at places in the world.
    void moveTo(const glm::vec3& point) const;
    void clickAt(const glm::vec3& point) const;
    void dragThrough(const std::vector<glm::vec3>& points, Qt::KeyboardModifiers modifiers = {},
                     const std::function<void()>& meanwhile = {}) const;
    void turnWheelAt(const glm::vec3& point, int notches) const;

    /// Opens a choice in any window, and takes the entry with that text.
    static void chooseIn(const QWidget& form, const QString& field, const QString& text);

    /// Runs a command of Entity > Arrange, types into the first box of each of these fields, and accepts.
    void arrange(const QString& title, const std::map<QString, QString>& typed = {});

    QListView& tiles() const { return find<QListView>("assets"); }
    QPoint tileOf(const std::string& path) const;
    void clickTile(const std::string& path);

    Aabb boundsOf(const std::string& label);
    int steps() { return document().history().index(); }
};

} // namespace diorama
