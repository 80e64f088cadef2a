#include "editor/scripting/project_plugins.h"

#include "editor/extension/form.h"
#include "editor/scripting/lua_tool.h"
#include "editor/widgets/actions.h"

namespace diorama {
namespace {

/// In a menu, a single ampersand would mark a key.
QString menuTextOf(const std::string& name) {
    return toQt(name).replace('&', "&&");
}

} // namespace

ProjectPlugins::ProjectPlugins(DocumentHost& host, ScriptRunner& runner, const EditorFeature& features,
                               QWidget& window)
    : host_(host), runner_(runner), features_(features), window_(window) {
    // Later, since the script that opens a scene may still be running.
    connect(&host.source(), &CurrentSource::reset, this, &ProjectPlugins::load, Qt::QueuedConnection);
}

void ProjectPlugins::load() {
    const Project& project = host_.document().project();
    if (!plugins_ && project.editorPlugins.empty()) {
        return;
    }

    for (QAction* command : std::exchange(commands_, {})) {
        command->setVisible(false);
        command->deleteLater();
    }
    plugins_ = std::make_shared<LoadedPlugins>(project.root, project.editorPlugins, runner_);
    plugins_->withProgress = std::bind_front(&ScriptRunner::withProgress, &runner_);
    plugins_->report = std::bind_front(&ScriptRunner::reported, &runner_);

    for (std::size_t index = 0; index < plugins_->declared.commands.size(); ++index) {
        const EditorPlugins::Declared& command = plugins_->declared.commands[index];
        commands_ << makeAction(window_, "command." + toQt(command.name),
                                menuTextOf(command.name) + (command.parameters.empty() ? "" : "…"),
                                {QKeySequence(toQt(command.shortcut))}, [this, index] { runCommand(index); });
    }
    Q_EMIT loaded();
}

std::vector<ToolType> ProjectPlugins::tools() const {
    std::vector<ToolType> types;
    for (const EditorPlugins::Declared& tool : plugins_->declared.tools) {
        types.push_back({"tool." + toQt(tool.name), menuTextOf(tool.name), QKeySequence(toQt(tool.shortcut)),
                         [plugins = plugins_, &tool] { return makeLuaTool(plugins, tool); }});
    }
    return types;
}

void ProjectPlugins::runCommand(std::size_t index) {
    const std::shared_ptr<LoadedPlugins> plugins = plugins_;
    const EditorPlugins::Declared& command = plugins->declared.commands.at(index);

    Value& written = lastValues_[command.name];
    if (!command.parameters.empty() &&
        !askWithForm(window_, {toQt(command.name), toQt(command.help), tr("&Run"), command.parameters},
                     host_.source(), features_, written)) {
        return;
    }

    // An entity is given by its id, as everywhere in editor scripts.
    Value values = Value::object({});
    for (const Field& field : command.parameters) {
        const Value value = field.encode(field.decode(written[field.name]).value_or(field.initial));
        values = values.with(field.name, field.type == FieldType::Entity ? value["entity"] : value);
    }

    UndoGroup step(plugins->lua, toQt(command.name));
    if (plugins->call(command, "run", values)) {
        step.keep();
    }
}

} // namespace diorama
