#include "engine/world/follow.h"

#include "engine/world/spawn.h"

namespace diorama {

void followTreeEdit(World& world, const Edit& edit) {
    const std::string_view id = subjectOf(edit);

    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        for (std::size_t index = 0; index < insert->subtree.size(); ++index) {
            const auto& [authored, parent] = insert->subtree[index];
            const bool isRoot = authored.id == id;
            const Entity entity =
                spawnEntity(world, authored, placeBelow(world, world.find(parent), authored),
                            isRoot ? world.find(insert->before) : Entity(), isRoot);

            // A copy that was made in a running World lists the members as they are now.
            if (index + 1 == insert->subtree.size() ||
                !insert->subtree[index + 1].entity.id.starts_with(authored.id + '/')) {
                spawnMembers(world, authored, entity);
            }
        }
        world.release(world.find(id));
    } else if (const auto* move = std::get_if<MoveEntity>(&edit)) {
        world.setParent(world.find(id), world.find(move->parent), world.find(move->before));
    } else {
        world.destroy(world.find(id));
    }
}

void followValueEdit(World& world, const SceneEntity& authored, PathView path) {
    const Entity entity = world.find(authored.id);
    const std::string& key = path.front();

    if (key == "name") {
        world.setName(entity, authored.name);
    } else if (key == "active") {
        world.setActive(entity, authored.active);
    } else if (key == "policies") {
        world.compose(entity, authored.policies, authored.components);
    } else if (key == kComponentsKey) {
        for (const ComponentId component : world.recipe(entity).components) {
            const ComponentType& type = world.schema().components[component];
            if (!type.derived && (path.size() == 1 || path[1] == type.name)) {
                world.configure(entity, component, authored.components[type.name]);
            }
        }
    }
}

} // namespace diorama
