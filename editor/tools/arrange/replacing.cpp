#include "editor/commands/asset_drop.h"
#include "editor/commands/unique_names.h"
#include "editor/extension/form.h"
#include "editor/model/selected.h"
#include "editor/tools/arrange/arrange.h"
#include "engine/render/prefab_models.h"

namespace diorama {
namespace {

/// An entity's policies, with the replacement's in place of those that drew it. A prefab instance has no mesh
/// of its own, so it also loses the policies that need one.
Names policiesShowing(const Schema& schema, Names policies, const SceneEntity& replacement) {
    const bool isPrefab = !prefabOf(replacement).empty();
    std::erase_if(policies, [&](const std::string& name) {
        return name == "spatial" || name == "brush" || name == "render" ||
               (isPrefab && std::ranges::count(schema.closureOf({&name, 1}), "render", &Policy::name) > 0);
    });
    policies.insert(policies.begin(), replacement.policies.begin(), replacement.policies.end());
    return policies;
}

Result<Change> planReplace(EntitySource& source, const Value& parameters) {
    const World& world = source.world();
    const std::string path(parameters["with"].text());
    const std::optional<SceneEntity> replacement = entityShowing(world, path);
    if (!replacement) {
        return Change();
    }
    if (path == world.scenePath()) {
        return failure("A scene cannot hold itself.");
    }

    Change change{QObject::tr("Replace %1").arg(subjectText(world, source.selection()))};
    UniqueNames names(world);
    for (const std::string& id : source.selection()) {
        const SceneEntity old = source.authored(id);
        if (isMemberId(id) && !(prefabOf(old).empty() && prefabOf(*replacement).empty())) {
            return failure("'{}' belongs to a prefab, where only a model can replace a model.", old.label());
        }

        // A name that says what it showed would now mislead.
        const std::string shown(prefabOf(old).empty() ? old.components["mesh"]["source"].text()
                                                      : prefabOf(old));
        if (withoutNumber(old.name) == assetStemOf(shown) && shown != path) {
            change.edits.emplace_back(
                SetValue{id, {"name"}, names.claim(world.parent(world.find(id)), replacement->name)});
        }

        change.edits.emplace_back(SetValue{
            id, {"policies"}, Value::texts(policiesShowing(world.schema(), old.policies, *replacement))});
        for (const Path& taken : {Path{kPrefabKey}, Path{kOverridesKey}, componentPath("brush"),
                                  componentPath("material"), componentPath("mesh")}) {
            if (old.get(taken) != replacement->get(taken) && shown != path) {
                change.edits.emplace_back(SetValue{id, taken, replacement->get(taken)});
            }
        }
    }
    return change;
}

Result<Change> planRename(EntitySource& source, const Value& parameters) {
    const World& world = source.world();
    const std::set<std::string_view> chosen(source.selection().begin(), source.selection().end());
    const QString pattern = toQt(parameters["name"].text());
    const QString found = toQt(parameters["find"].text());

    Change change{QObject::tr("Rename %1").arg(subjectText(world, source.selection()))};
    auto number = static_cast<qlonglong>(parameters["first_number"].number());
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if (!chosen.contains(world.id(entity))) {
            continue;
        }

        QString old = toQt(world.label(entity));
        if (!found.isEmpty()) {
            old.replace(found, toQt(parameters["replace"].text()));
        }

        QString name;
        for (qsizetype at = 0; at < pattern.size();) {
            const qsizetype digits = std::find_if(pattern.begin() + at, pattern.end(),
                                                  [](QChar letter) { return letter != '#'; }) -
                                     pattern.begin() - at;
            if (digits > 0) {
                name += QString::number(number).rightJustified(digits, '0');
            } else {
                name += pattern[at] == '*' ? old : pattern[at];
            }
            at += std::max<qsizetype>(digits, 1);
        }

        change.edits.emplace_back(
            SetValue{world.id(entity),
                     {"name"},
                     name.isEmpty() ? std::nullopt : std::optional(Value(name.toStdString()))});
        ++number;
    }
    return change;
}

} // namespace

void addReplacingCommands(EditorFeature& feature) {
    AssetKind placeable = modelOrPrefabKind();
    placeable.builtins.clear();
    feature.commands.push_back(
        {"replace",
         QObject::tr("Re&place…"),
         arrangeMenuTitle(),
         {},
         planReplace,
         {parameter("with", std::string(), {.help = "A model or a prefab.", .asset = placeable})},
         QObject::tr("Each takes the shape and the materials of the replacement. It keeps its place, its "
                     "children and its other components.")});

    feature.commands.push_back(
        {"batch-rename",
         QObject::tr("Batch Re&name…"),
         arrangeMenuTitle(),
         Qt::CTRL | Qt::Key_F2,
         planRename,
         {parameter("name", std::string("*")), parameter("first_number", 1, {.min = 0, .step = 0.1}),
          parameter("find", std::string(), {.help = "A part of the old name."}),
          parameter("replace", std::string(), {.help = "The text that replaces that part."})},
         QObject::tr("In the name, * stands for the old one and # for a number, as in Wall ##.")});
}

} // namespace diorama
