#include "tests/support/extent.h"

#include "engine/world/snapshot.h"
#include "tests/support/playing.h"

namespace diorama {

std::string extentOf(World& world) {
    std::vector<Value> snapshots;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        snapshots.push_back(snapshotOf(world, entity));
    }
    return extentOf(Value::list(std::move(snapshots)));
}

std::string extentOf(const Value& entities) {
    Aabb box;
    for (const Value& snapshot : entities.items()) {
        for (const Member& corner : snapshot["bounds"].members()) {
            const auto lane = [&](int index) { return corner.value.items()[index].number(); };
            box.add(glm::vec3(lane(0), lane(1), lane(2)));
        }
    }
    box = {glm::round(box.min * 100.0f) / 100.0f + 0.0f, glm::round(box.max * 100.0f) / 100.0f + 0.0f};
    return fmt::format("{},{},{} {},{},{}", box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

std::string extentAt(const std::string& glb, float seconds) {
    Playing game(fmt::format("{{'policies': ['animation'], 'components': {{'mesh': {{'source': 'a.glb'}}, "
                             "'animator': {{'time': {}, 'speed': 0, 'loop': false}}}}}}",
                             seconds),
                 {{"a.glb", glb}});
    game.run();
    return extentOf(game.world());
}

} // namespace diorama
