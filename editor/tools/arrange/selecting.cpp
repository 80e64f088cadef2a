#include "editor/model/selected.h"
#include "editor/tools/arrange/arrange.h"
#include "engine/render/components.h"
#include "engine/world/fields.h"
#include "serialization/json/json_writer.h"

namespace diorama {
namespace {

/// What an entity has of something. Those that have any in common are alike.
using Traits = Names (*)(const EntitySource&, Entity);

Names meshOf(const EntitySource& source, Entity entity) {
    const auto* mesh = source.world().get<Mesh>(entity);
    return mesh != nullptr ? Names{normalPath(mesh->source) + '\n' + mesh->node.value_or("")} : Names();
}

/// Its material files, or without any what is written on it.
Names materialsOf(const EntitySource& source, Entity entity) {
    const World& world = source.world();
    const auto* material = world.get<Material>(entity);
    if (material == nullptr) {
        return {};
    }

    Names files;
    if (material->details) {
        files.push_back(material->details->source.value_or(""));
        std::ranges::transform(material->details->slots, std::back_inserter(files), &MaterialSlot::source);
        std::erase(files, "");
    }
    if (!files.empty()) {
        return files;
    }

    const std::vector<Member> written =
        readFields(world.schema().components[world.schema().idOf<Material>()], material, false);
    if (!written.empty()) {
        std::string text;
        appendJson(text, Value::object(written));
        return {text};
    }
    return world.get<Mesh>(entity) != nullptr ? Names{world.get<Mesh>(entity)->source} : Names{""};
}

Names prefabsOf(const EntitySource& source, Entity entity) {
    const std::string& id = source.world().id(entity);
    const SceneEntity own = isMemberId(id) ? SceneEntity() : source.authored(id);
    return prefabOf(own).empty() ? Names() : Names{normalPath(prefabOf(own))};
}

Result<Change> selectAlike(const EntitySource& source, Traits traitsOf, const char* lack) {
    const World& world = source.world();
    std::set<std::string> wanted;
    for (const std::string& id : source.selection()) {
        for (const std::string_view each : {std::string_view(id), instanceIdOf(id)}) {
            std::ranges::move(traitsOf(source, world.find(each)), std::inserter(wanted, wanted.end()));
        }
    }
    if (wanted.empty()) {
        return failure("{}", lack);
    }

    Ids alike;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if (std::ranges::any_of(traitsOf(source, entity),
                                [&](const std::string& trait) { return wanted.contains(trait); })) {
            alike.push_back(world.id(entity));
        }
    }
    return Change{.selection = std::move(alike)};
}

} // namespace

void addSelectingCommands(EditorFeature& feature) {
    const auto add = [&](const char* name, const QString& title, Traits traits, const char* lack) {
        feature.commands.push_back({name,
                                    title,
                                    QObject::tr("Select the Sa&me"),
                                    {},
                                    [=](EntitySource& source, const Value& /*parameters*/) {
                                        return selectAlike(source, traits, lack);
                                    }});
    };
    add("select-same-mesh", QObject::tr("&Mesh"), meshOf, "Select something that has a mesh.");
    add("select-same-material", QObject::tr("M&aterial"), materialsOf,
        "Select something that has a material.");
    add("select-same-prefab", QObject::tr("&Prefab"), prefabsOf, "Select an instance of a prefab.");
}

} // namespace diorama
