#include "editor/shell/project_settings.h"

#include "editor/commands/json_files.h"
#include "editor/extension/form.h"
#include "engine/scene/instance.h"
#include "engine/sound/buses.h"
#include "engine/ui/controls.h"
#include "engine/ui/game_window.h"

namespace diorama {
namespace {

Field listParameter(const char* name, const char* help, const FieldTraits& item) {
    Field list = listOfItems(parameter({}, std::string(), item));
    list.name = name;
    list.help = help;
    return list;
}

Field named(Field field, const char* name, const char* help) {
    field.name = name;
    field.help = help;
    return field;
}

Names controlNames(const World& /*world*/, Entity /*entity*/) {
    Names names(kPadAxes.begin(), kPadAxes.end());
    names.insert(names.end(), keyNames().begin(), keyNames().end());
    return names;
}

/// The settings that are objects by name, which the form shows as lists.
Fields namedListsOf() {
    const Field controls = listParameter("controls",
                                         "Keys by their place on a US keyboard, and the gamepad's controls. "
                                         "With a - in front, one counts against the others.",
                                         {.options = controlNames});
    const Field deadZone =
        parameter("dead_zone", Action::kUsualDeadZone,
                  {.help = "A stick's tilt below this counts as none.", .min = 0, .max = 0.95});
    const Field volume =
        parameter("volume", 1.0f, {.help = "The volume when the game starts.", .min = 0, .max = kLoudest});
    const Field name = parameter("name", std::string(), {.help = "The name by which scripts refer to it."});

    return {named(listOfItems(recordOfMembers({name, controls, deadZone})), "actions",
                  "What players do, and with which controls."),
            named(listOfItems(recordOfMembers({name, volume})), "buses",
                  "Groups of sounds. There are always master, music and effects.")};
}

Value asNamedList(const Value& setting) {
    std::vector<Value> items;
    for (const auto& [name, value] : setting.members()) {
        items.push_back(
            (value.isObject() ? value : Value::object({{value.isList() ? "controls" : "volume", value}}))
                .with("name", name));
    }
    return Value::list(std::move(items));
}

Fields settingsOf(const Schema& schema) {
    const AssetKind& scripts = *schema.assetKindOf("any.lua");
    const auto policyNames = [](const World& world, Entity /*entity*/) {
        Names names;
        std::ranges::transform(world.schema().policies, std::back_inserter(names), &Policy::name);
        return names;
    };

    const Field window =
        recordOfMembers({parameter("size", glm::vec2(WindowSettings().size),
                                   {.help = "Panels and buttons are laid out for it, and scale from there.",
                                    .unit = "px",
                                    .min = 1,
                                    .max = 16384,
                                    .step = 1}),
                         parameter("fullscreen", false, {.help = "The game starts on the whole screen."}),
                         parameter("icon", std::string(),
                                   {.help = "The icon of the game's window.",
                                    .asset = *schema.assetKinds.find("texture"),
                                    .whenUnset = "none"})});

    Fields fields{
        parameter("name", std::string(),
                  {.help = "The title of the game's window.", .whenUnset = "the name of its folder"}),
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
    fields.insert(fields.begin() + 2, named(window, "window", "The window of the exported game."));
    std::ranges::copy(namedListsOf(), std::inserter(fields, fields.begin() + 3));
    return fields;
}

/// Without the items that were left empty, and null if nothing is left.
Value tidiedSetting(const Value& value) {
    std::vector<Value> items;
    std::ranges::copy_if(value.items(), std::back_inserter(items),
                         [](const Value& item) { return item != Value(""); });
    if (!value.isList()) {
        return value.text().empty() && value.members().empty() ? Value() : value;
    }
    return items.empty() ? Value() : Value::list(std::move(items));
}

/// What the file gets for the form's value. The error says why it cannot.
Result<Value> settingFrom(const std::string& key, const Value& shown) {
    if (key != "actions" && key != "buses") {
        return tidiedSetting(shown);
    }

    Value setting = Value::object({});
    for (const Value& item : shown.items()) {
        const std::string name(item["name"].text());
        if (name.empty() || setting.find(name) != nullptr) {
            return failure("Each of the {} needs a name of its own.", key);
        }

        const Value controls =
            item["controls"].items().empty() ? Value::list({}) : tidiedSetting(item["controls"]);
        const Value action = item["dead_zone"].isNull() && !controls.isNull()
                                 ? controls
                                 : Value::object({{"controls", controls}, {"dead_zone", item["dead_zone"]}});
        const Value volume = item["volume"].isNull() ? Value(1) : item["volume"];
        setting = setting.with(name, key == "actions" ? action : volume);
    }
    return key == "actions"
               ? actionsFrom(setting).map([&](const auto& /*actions*/) { return tidiedSetting(setting); })
               : tidiedSetting(setting);
}

/// The settings that differ, or what is wrong with one.
Result<std::vector<Member>> changesBetween(const Value& before, const Value& after, const Fields& fields,
                                           const fs::path& root) {
    const std::string_view main = after["main"].text();
    if (!main.empty() && after["main"] != before["main"] &&
        !(main.ends_with(kSceneSuffix) && resolveInProject(root, main).and_then(checkIsFile))) {
        return failure("Main must be a scene of this project, and '{}' is none.", main);
    }

    std::vector<Member> changes;
    for (const Field& field : fields) {
        if (after[field.name] == before[field.name]) {
            continue;
        }
        const Result<Value> setting = settingFrom(field.name, after[field.name]);
        if (!setting) {
            return tl::unexpected(setting.error());
        }
        changes.push_back({field.name, *setting});
    }
    return changes;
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
    Value before = document.project().settings;
    for (const char* key : {"actions", "buses"}) {
        before =
            before[key].members().empty() ? before.without(key) : before.with(key, asNamedList(before[key]));
    }

    Value after = before;
    FormQuestion question{QObject::tr("Project Settings"), {}, QObject::tr("&Save"), fields};
    while (askWithForm(window, question, host.source(), features, after)) {
        const Result<std::vector<Member>> changes =
            changesBetween(before, after, fields, document.project().root);
        if (changes && !changes->empty()) {
            editObjectFile(document, kProjectFileName, *changes, QObject::tr("Change Project Settings"));
        }
        if (changes) {
            return;
        }
        question.help = toQt(changes.error());
    }
}

} // namespace diorama
