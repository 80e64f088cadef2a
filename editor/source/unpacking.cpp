#include "editor/source/unpacking.h"

#include "editor/source/operations.h"
#include "engine/render/components.h"
#include "engine/render/unpack.h"

namespace diorama {
namespace {

/// Its nodes' meshes look as the whole did.
void handDown(const SceneEntity& whole, const Mesh& mesh, SceneEntity& node) {
    if (std::ranges::count(node.policies, "render") > 0) {
        for (const Path& path : {componentPath("material"), fieldPath("mesh", kEnabledKey)}) {
            if (const std::optional<Value> value = whole.get(path)) {
                node.set(path, value);
            }
        }
    }
    if (!mesh.lights && std::ranges::count(node.policies, "light") > 0) {
        node.set(fieldPath("light", kEnabledKey), false);
    }

    // The scene is still seen through its own camera.
    if (std::ranges::count(node.policies, "camera") > 0) {
        node.set(fieldPath("camera", kEnabledKey), false);
    }
}

/// Returns what stands in the way, if anything.
QString addUnpacking(EntitySource& source, const std::string& id, Edits& out) {
    const World& world = source.world();
    const Entity entity = world.find(id);
    if (isMemberId(id)) {
        return QObject::tr("it belongs to a prefab, so unpack its instance first");
    }

    const auto* loaded = world.get<LoadedModel>(entity);
    if (loaded == nullptr || loaded->model->nodes.empty()) {
        return QObject::tr("it shows no whole model from a file");
    }

    const SceneEntity whole = source.authored(id);
    const Names requirers = world.recipe(entity).requirersOf(*world.schema().policies.find("render"));
    if (!requirers.empty()) {
        return QObject::tr("its policy '%1' needs the whole model").arg(toQt(requirers.front()));
    }

    const Mesh& mesh = *world.get<Mesh>(entity);
    for (PlacedEntity& placed :
         entitiesOf(*loaded->model, mesh.source, id, [&](std::size_t) { return source.newId(); })) {
        handDown(whole, mesh, placed.entity);
        if (placed.parent == id) {
            out.emplace_back(InsertEntity());
        }
        std::get<InsertEntity>(out.back()).subtree.push_back(std::move(placed));
    }

    Names policies = whole.policies;
    std::erase(policies, "spatial");
    std::ranges::replace(policies, std::string("render"), std::string("spatial"));
    out.insert(out.end(), {SetValue{id, {"policies"}, Value::texts(policies)},
                           SetValue{id, componentPath("mesh")}, SetValue{id, componentPath("material")}});
    return {};
}

} // namespace

void unpackModels(EntitySource& source, const Ids& ids) {
    const Operations operations(source);
    Change change{QObject::tr("Unpack %1").arg(operations.subjectText(ids))};

    for (const std::string& id : ids) {
        if (const QString obstacle = addUnpacking(source, id, change.edits); !obstacle.isEmpty()) {
            Q_EMIT source.notice(
                QObject::tr("%1 cannot be unpacked: %2.").arg(operations.subjectText({id}), obstacle));
            return;
        }
    }
    source.submit(std::move(change));
}

} // namespace diorama
