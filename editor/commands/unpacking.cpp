#include "editor/commands/unpacking.h"

#include "editor/commands/operations.h"
#include "engine/physics/components.h"
#include "engine/render/components.h"
#include "engine/render/unpack.h"

namespace diorama {
namespace {

/// Its nodes' meshes look as the whole did.
void handDown(const SceneEntity& whole, const Mesh& mesh, SceneEntity& node) {
    if (std::ranges::count(node.policies, "render") > 0) {
        for (const Path& path :
             {componentPath("material"), fieldPath("mesh", kEnabledKey), fieldPath("mesh", "variant")}) {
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

/// How a collider that was fitted to the whole model stays as it was.
enum class Collision : unsigned char {
    None,

    /// A box, a sphere or a capsule has its size written out.
    Sized,

    /// Each node gets a mesh collider, which then moves with it.
    ByNodes,

    /// The whole model stays, disabled, for a hull, a body, or scripts that hear of contacts.
    ByWholeModel
};

Collision collisionOf(const World& world, Entity entity) {
    const auto* shape = world.get<Shape>(entity);
    if (shape == nullptr || !shape->model) {
        return shape != nullptr ? Collision::Sized : Collision::None;
    }

    const bool isScenery = std::ranges::all_of(world.recipe(entity).listed, [](const std::string& policy) {
        return policy == "spatial" || policy == "render" || policy == "collider" || policy == "light";
    });
    return shape->type == ShapeType::Mesh && isScenery ? Collision::ByNodes : Collision::ByWholeModel;
}

bool hasTriangles(const ModelNode& node) {
    return node.piece && std::ranges::any_of(node.piece->parts, [](const Part& part) {
               return part.geometry->topology == Topology::Triangles;
           });
}

/// What is left of the entity that showed the whole model.
void addStripping(const World& world, const SceneEntity& whole, Collision collision, Edits& out) {
    const std::string& id = whole.id;
    out.emplace_back(SetValue{id, componentPath("material")});
    if (collision == Collision::ByWholeModel) {
        out.emplace_back(SetValue{id, fieldPath("mesh", kEnabledKey), false});
        return;
    }

    Names policies = whole.policies;
    std::erase(policies, "spatial");
    std::ranges::replace(policies, std::string("render"), std::string("spatial"));
    if (collision == Collision::ByNodes) {
        std::erase(policies, "collider");
        out.emplace_back(SetValue{id, componentPath("collider")});
    } else if (collision == Collision::Sized) {
        const Shape& shape = *world.get<Shape>(world.find(id));
        out.emplace_back(SetValue{id, fieldPath("collider", "size"), Value::numbers({&shape.size.x, 3})});
        out.emplace_back(SetValue{id, fieldPath("collider", "center"), Value::numbers({&shape.center.x, 3})});
    }
    out.insert(out.end(),
               {SetValue{id, {"policies"}, Value::texts(policies)}, SetValue{id, componentPath("mesh")}});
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
    const auto showsNode = [&](Entity each) {
        const auto* own = world.get<Mesh>(each);
        return own != nullptr && own->source == mesh.source && own->node;
    };
    if (whole.get(fieldPath("mesh", kEnabledKey)) == Value(false) && showsNode(world.firstChild(entity))) {
        return QObject::tr("it has been unpacked already");
    }

    const Collision collision = collisionOf(world, entity);
    auto node = loaded->model->nodes.begin();
    for (PlacedEntity& placed :
         entitiesOf(*loaded->model, mesh.source, id, [&](std::size_t) { return source.newId(); })) {
        handDown(whole, mesh, placed.entity);
        if (const ModelNode& own = *node++; hasTriangles(own) && collision == Collision::ByNodes) {
            placed.entity.policies.add("collider");
            placed.entity.set(componentPath("collider"), whole.components["collider"]);
        }

        if (placed.parent == id) {
            out.emplace_back(InsertEntity());
        }
        std::get<InsertEntity>(out.back()).subtree.push_back(std::move(placed));
    }

    addStripping(world, whole, collision, out);
    return {};
}

} // namespace

void unpackModels(EntitySource& source, const Ids& ids) {
    Change change{QObject::tr("Unpack %1").arg(subjectText(source.world(), ids))};

    for (const std::string& id : ids) {
        // It keeps its id, but overrides of its look and its collision have to move to its nodes.
        change.idChange[id] = {id};

        if (const QString obstacle = addUnpacking(source, id, change.edits); !obstacle.isEmpty()) {
            Q_EMIT source.notice(
                QObject::tr("%1 cannot be unpacked: %2.").arg(subjectText(source.world(), {id}), obstacle));
            return;
        }
    }
    source.submit(std::move(change));
}

} // namespace diorama
