#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/scripting/script_runner.h"

namespace diorama {

struct LoadedPlugins;

/// The commands and tools of the current project's editor plugins. Its Document reports what is wrong with
/// them.
class ProjectPlugins final : public QObject {
    Q_OBJECT

public:
    ProjectPlugins(DocumentHost& host, ScriptRunner& runner, const EditorFeature& features, QWidget& window);

    const QList<QAction*>& commands() const { return commands_; }
    std::vector<ToolType> tools() const;

Q_SIGNALS:
    /// The commands from before are gone.
    void loaded();

private:
    void load();
    void runCommand(std::size_t index);

    DocumentHost& host_;
    ScriptRunner& runner_;
    const EditorFeature& features_;
    QWidget& window_;

    /// Null if the project has none.
    std::shared_ptr<LoadedPlugins> plugins_;
    QList<QAction*> commands_;

    /// What each command's form was last filled in with.
    std::map<std::string, Value> lastValues_;
};

} // namespace diorama
