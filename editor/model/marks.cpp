#include "editor/model/marks.h"

namespace diorama {

void Mark::isolate(const World& world, const std::vector<Entity>& roots) {
    outsideIsolated_.clear();
    aroundIsolated_.clear();

    const std::set<Entity> kept(roots.begin(), roots.end());
    std::set<Entity> ancestors;
    for (const Entity root : roots) {
        Entity above = root;
        do {
            above = world.parent(above);
        } while (ancestors.insert(above).second && above);
    }

    for (const Entity ancestor : ancestors) {
        if (ancestor) {
            aroundIsolated_.insert(world.id(ancestor));
        }
        for (Entity child = world.firstChild(ancestor); child; child = world.nextSibling(child)) {
            if (!kept.contains(child) && !ancestors.contains(child)) {
                outsideIsolated_.insert(world.id(child));
            }
        }
    }
}

} // namespace diorama
