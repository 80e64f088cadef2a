#include "editor/shell/project_settings.h"

#include "editor/commands/json_files.h"
#include "editor/extension/form.h"
#include "engine/scene/instance.h"

namespace diorama {
namespace {

Field listParameter(const char* name, const char* help, const FieldTraits& item) {
    Field list = listOfItems(parameter({}, std::string(), item));
    list.name = name;
    list.help = help;
    return list;
}

Fields settingsOf(const Schema& schema) {
    const AssetKind& scripts = *schema.assetKindOf("any.lua");
    const auto policyNames = [](const World& world, Entity /*entity*/) {
        Names names;
        std::ranges::transform(world.schema().policies, std::back_inserter(names), &Policy::name);
        return names;
    };

    return {
        parameter("main", std::string(),
                  {.help = "The scene that the game starts with.",
                   .asset = *schema.assetKindOf(kSceneSuffix),
                   .whenUnset = "main.scene.json"}),
        listParameter("plugins", "Lua files that add components, systems and policies.", {.asset = scripts}),
        listParameter("editor_plugins", "Lua files that add commands, tools and checks to the editor.",
                      {.asset = scripts}),
        listParameter("include", "Patterns of further files that an export takes, such as data/*.csv.", {}),
        listParameter("policies",
                      "The only policies that entities may use. With none listed, they may use all.",
                      {.options = policyNames})};
}

/// Without the items that were left empty, and null if nothing is left.
Value tidiedSetting(const Value& value) {
    std::vector<Value> items;
    std::ranges::copy_if(value.items(), std::back_inserter(items),
                         [](const Value& item) { return item != Value(""); });
    if (!value.isList()) {
        return value.text().empty() ? Value() : value;
    }
    return items.empty() ? Value() : Value::list(std::move(items));
}

} // namespace

void editProjectSettings(QWidget& window, DocumentHost& host, const EditorFeature& features) {
    Document& document = host.document();
    if (!document.project().hasFile || host.source()->isPlaying()) {
        Q_EMIT host.source().notice(
            host.source()->isPlaying()
                ? QObject::tr("Stop the game first.")
                : QObject::tr("This scene is in no project. File > New Project makes one."));
        return;
    }
    if (const Result<Value> file = readObjectFile(document.project().root, kProjectFileName); !file) {
        Q_EMIT host.source().notice(toQt(file.error()));
        return;
    }

    const Fields fields = settingsOf(document.world().schema());
    const Value before = document.project().settings;
    Value after = before;
    FormQuestion question{QObject::tr("Project Settings"), {}, QObject::tr("&Save"), fields};
    for (bool isSound = false; !isSound;) {
        if (!askWithForm(window, question, host.source(), features, after)) {
            return;
        }

        const std::string_view main = after["main"].text();
        isSound = main.empty() || after["main"] == before["main"] ||
                  (main.ends_with(kSceneSuffix) &&
                   resolveInProject(document.project().root, main).and_then(checkIsFile));
        question.help =
            QObject::tr("Main must be a scene of this project, and '%1' is none.").arg(toQt(main));
    }

    std::vector<Member> changes;
    for (const Field& field : fields) {
        if (after[field.name] != before[field.name]) {
            changes.push_back({field.name, tidiedSetting(after[field.name])});
        }
    }
    if (!changes.empty()) {
        editObjectFile(document, kProjectFileName, changes, QObject::tr("Change Project Settings"));
    }
}

} // namespace diorama
