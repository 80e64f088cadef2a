#pragma once

#include "editor/viewport/gizmo/transform_tool.h"

#include <QAction>
#include <deque>

class QToolBar;

namespace diorama {

/// The actions and fields that choose the viewport's tool. The steps are kept in the user's settings.
class ToolBar final : public QObject {
    Q_OBJECT

public:
    explicit ToolBar(QWidget& owner);

    const ToolSettings& settings() const { return settings_; }
    QList<QAction*> actions() const { return actions_; }

    /// Adds the actions, and the fields for the snapping steps.
    void fill(QToolBar& bar);

Q_SIGNALS:
    void changed();

private:
    QAction* add(const char* name, const QString& text, const QKeySequence& keys);
    void addSwitch(const char* name, const QString& text, const QKeySequence& keys, bool& flag,
                   const QString& off, const QString& on);
    void addStep(QToolBar& bar, const char* name, const QString& tip, const FieldTraits& traits, float& step);

    QWidget& owner_;
    ToolSettings settings_;
    QList<QAction*> actions_;
    std::deque<Field> stepFields_;
};

} // namespace diorama
