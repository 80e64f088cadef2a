#include "engine/world/dependencies.h"

#include "engine/world/world.h"
#include <algorithm>

namespace diorama {

Dependencies::SharedReads Dependencies::share(TransformReads reads) {
    const bool isEmpty = reads.fields.empty() && reads.files.empty() && reads.entities.empty();
    return isEmpty ? nullptr : std::make_shared<const TransformReads>(std::move(reads));
}

void Dependencies::record(const TransformRun& run, const SharedReads& reads) {
    if (!reads) {
        return;
    }

    forget(run);
    for (const auto& [read, value] : reads->entities) {
        readers_[read.id].emplace(run, read);
    }
    reads_.emplace(run, reads);
}

void Dependencies::forget(const TransformRun& run) {
    stale_.erase(run);
    const auto found = reads_.find(run);
    if (found == reads_.end()) {
        return;
    }

    for (const auto& [read, value] : found->second->entities) {
        const auto readers = readers_.find(read.id);
        readers->second.erase({run, read});
        if (readers->second.empty()) {
            readers_.erase(readers);
        }
    }
    reads_.erase(found);
}

Dependencies::SharedReads Dependencies::readsOf(const TransformRun& run) const {
    const auto found = reads_.find(run);
    return found != reads_.end() ? found->second : nullptr;
}

void Dependencies::noteEntityChange(const std::string& id, std::optional<ComponentId> component,
                                    const std::function<FieldValue(const EntityRead&)>& valueNow) {
    if (const auto readers = readers_.find(id); readers != readers_.end()) {
        for (const auto& [run, read] : readers->second) {
            const bool isConcerned = !component || !read.component || read.component == component;
            const bool isWhole = read.extent == EntityRead::Extent::Whole;
            if (isConcerned &&
                (isWhole || !valueNow || valueNow(read) != reads_.at(run)->entities.at(read))) {
                stale_.insert(run);
            }
        }
    }
}

void Dependencies::noteFileChanges(const Names& paths) {
    const std::set<std::string> changed(paths.begin(), paths.end());
    for (const auto& [run, reads] : reads_) {
        if (std::ranges::any_of(reads->files,
                                [&](const std::string& file) { return changed.contains(file); })) {
            stale_.insert(run);
        }
    }
}

std::vector<Entity> Dependencies::affectedInOrder(const World& world) const {
    struct Visit {
        Entity entity;
        bool isLeaving = false;
    };

    // Depth first, without recursion, since a chain of readers may be as long as the scene.
    std::vector<Visit> stack;
    stack.reserve(stale_.size());
    for (const TransformRun& run : stale_) {
        stack.push_back({run.entity});
    }

    std::set<Entity> seen;
    std::vector<Entity> order;
    while (!stack.empty()) {
        const Visit visit = stack.back();
        stack.pop_back();

        if (visit.isLeaving) {
            order.push_back(visit.entity);
        } else if (seen.insert(visit.entity).second) {
            stack.push_back({visit.entity, true});
            if (const auto readers = readers_.find(world.id(visit.entity)); readers != readers_.end()) {
                for (const auto& [run, read] : readers->second) {
                    stack.push_back({run.entity});
                }
            }
        }
    }

    std::ranges::reverse(order);
    return order;
}

} // namespace diorama
