#pragma once

#include "editor/extension/tool.h"

#include <QAction>
#include <QActionGroup>
#include <deque>

class QToolBar;

namespace diorama {

/// The actions and fields that choose the viewport's tool. The steps are kept in the user's settings.
class ToolBar final : public QObject {
    Q_OBJECT

public:
    ToolBar(QWidget& owner, const std::vector<ToolType>& tools);

    /// The chosen one.
    const std::shared_ptr<Tool>& tool() const { return tool_; }
    const ToolType& type() const { return type_; }
    const QString& toolName() const { return type_.name; }

    /// Makes the chosen tool anew, so that it holds nothing of a World that is going.
    void renewTool() { tool_ = type_.make(); }

    /// Those of the chosen tool's options that were set.
    Value writtenOptions() const { return written_[type_.name.toStdString()]; }
    void setOptions(const Value& written);
    void setAsset(const std::string& path) { settings_.asset = path; }

    /// They halve and double the snapping distance.
    QList<QAction*> stepActions() const { return stepActions_; }

    /// In place of those that were given last. Returns their actions.
    QList<QAction*> setProjectTools(const std::vector<ToolType>& tools);

    const ToolSettings& settings() const { return settings_; }
    QList<QAction*> actions() const { return actions_; }

    /// Adds the actions, and the fields for the snapping steps.
    void fill(QToolBar& bar);

Q_SIGNALS:
    void changed();

    /// The first comes while the old tool is still there.
    void aboutToChoose();
    void chosen();

private:
    QAction* addTool(const ToolType& type);
    void chooseUsualTool();
    QAction* add(const QString& name, const QString& text, const QKeySequence& keys);
    void addSwitch(const char* name, const QString& text, const QKeySequence& keys, bool& flag,
                   const QString& off, const QString& on);
    void addStep(QToolBar& bar, const char* name, const QString& tip, const FieldTraits& traits, float& step);

    QWidget& owner_;
    ToolSettings settings_;
    QList<QAction*> actions_;
    QActionGroup* tools_ = new QActionGroup(this);
    QList<QAction*> projectActions_;
    std::shared_ptr<Tool> tool_;
    ToolType type_;
    Value written_;
    QList<QAction*> stepActions_;
    std::deque<Field> stepFields_;
};

} // namespace diorama
