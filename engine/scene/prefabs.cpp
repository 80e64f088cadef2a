#include "engine/scene/prefabs.h"

#include "assets/files.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace diorama {
namespace {

/// Whether leaving an instance out, and keeping only what is below it, changes nothing but the tree.
bool onlyHoldsMembers(const SceneEntity& entity) {
    const auto isEmpty = [](const Member& component) {
        return component.value.members().empty() && component.value.items().empty();
    };
    return !prefabOf(entity).empty() && entity.active && entity.policies.size() <= 1 &&
           std::ranges::count(entity.policies, "spatial") == std::ssize(entity.policies) &&
           std::ranges::all_of(entity.components.members(), isEmpty);
}

std::string cycleText(std::span<const std::string> chain) {
    return fmt::format("prefabs form a cycle: {}", fmt::join(chain, " -> "));
}

} // namespace

Prefabs::Prefabs(const Schema& schema, SceneReader read, Deferring deferring)
    : schema_(schema), read_(std::move(read)) {
    for (const Policy& policy : schema.policies) {
        if (deferring == Deferring::Yes &&
            std::ranges::any_of(schema.closureOf({&policy.name, 1}), &Policy::defersMembers)) {
            deferringPolicies_.push_back(policy.name);
        }
    }
}

bool Prefabs::isDeferred(const SceneEntity& entity) const {
    return !prefabOf(entity).empty() &&
           std::ranges::find_first_of(entity.policies, deferringPolicies_) != entity.policies.end();
}

bool Prefabs::isBelowDeferred(const Scene& scene, std::string_view id) const {
    return anyInstanceAbove(id, [&](std::string_view instance) {
        const std::optional<SceneEntity> above = find(scene, instance);
        return above && isDeferred(*above);
    });
}

std::shared_ptr<const Prefab> Prefabs::load(std::string_view path) const {
    if (const auto known = loaded_.find(path); known != loaded_.end()) {
        return known->second;
    }
    if (const std::string normal = normalPath(path); normal != path) {
        return load(normal);
    }

    Prefab endless{.path = std::string(path), .isEndless = true};
    if (const auto start = std::ranges::find(trail_, path); start != trail_.end()) {
        Names cycle(start, trail_.end());
        cycle.emplace_back(path);
        endless.failure = cycleText(cycle);
    } else if (trail_.size() > kDeepestPrefabs) {
        endless.failure = fmt::format("prefabs nest more than {} deep", kDeepestPrefabs);
    } else {
        return loaded_[endless.path] = std::make_shared<const Prefab>(read(endless.path));
    }
    return std::make_shared<const Prefab>(std::move(endless));
}

Prefab Prefabs::read(const std::string& path) const {
    Prefab prefab{path};
    std::optional<LoadedScene> file = read_ ? read_(path, prefab.readingProblems) : std::nullopt;
    if (!file) {
        const Diagnostic fault = prefab.readingProblems.empty()
                                     ? Diagnostic{.message = "there are no files here"}
                                     : prefab.readingProblems.back();
        prefab.failure = fmt::format("cannot load '{}': {}", path, fault.placedExplanation());
        return prefab;
    }

    prefab.file = std::move(*file);
    trail_.push_back(path);
    measure(prefab);
    trail_.pop_back();
    return prefab;
}

void Prefabs::measure(Prefab& prefab) const {
    prefab.size = prefab.file.scene.size();
    prefab.file.scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (!expands(entity) || prefab.isEndless) {
            return;
        }

        const std::shared_ptr<const Prefab> nested = load(prefabOf(entity));
        prefab.size = std::min(prefab.size + nested->size, kMostEntities + 1);
        prefab.depth = std::max(prefab.depth, nested->depth + 1);
        if (nested->isEndless) {
            prefab.isEndless = true;
            prefab.failure = nested->failure;
        }
    });

    if (!prefab.isEndless && prefab.depth > kDeepestPrefabs) {
        prefab.isEndless = true;
        prefab.failure = fmt::format("prefabs nest more than {} deep", kDeepestPrefabs);
    } else if (!prefab.isEndless && prefab.size > kMostEntities) {
        prefab.failure = fmt::format("'{}' expands to more than {} entities, which is the limit", prefab.path,
                                     kMostEntities);
    }
}

const Scene& Prefabs::contentsOf(const Prefab& prefab) const {
    if (!prefab.contents) {
        prefab.contents = prefab.failure.empty() ? expand(prefab.file.scene) : Scene();
    }
    return *prefab.contents;
}

Scene Prefabs::expand(const Scene& scene) const {
    std::deque<SceneEntity> entities;
    std::vector<std::ptrdiff_t> parents;
    IdMap<std::ptrdiff_t> placeOf{{"", -1}};
    const auto add = [&](SceneEntity entity, const std::string& parent) {
        parents.push_back(placeOf.at(parent));
        placeOf[entity.id] = std::ssize(entities);
        entities.push_back(std::move(entity));
    };

    scene.forEach([&](Scene::Node node, const SceneEntity& entity) {
        const SceneEntity& above = scene.at(scene.tree().parent(node));
        const std::string parent = fullParentOf(entity, above);
        if (above.id.empty() && scene.extras().members[kVariantKey].flag() && onlyHoldsMembers(entity)) {
            placeOf[entity.id] = -1;
        } else {
            add(entity, placeOf.contains(parent) ? parent : above.id);
        }
        if (!expands(entity)) {
            return;
        }

        const Scene& contents = contentsOf(entity);
        const MemberMaker makeMember(entity, schema_);
        contents.forEach([&](Scene::Node inner, const SceneEntity& original) {
            const std::string& key = contents.at(contents.tree().parent(inner)).id;
            add(makeMember(original), key.empty() ? entity.id : memberId(entity.id, key));
        });
    });
    return {std::move(entities), parents, {}};
}

std::optional<SceneEntity> Prefabs::memberOf(const SceneEntity& instance, std::string_view key) const {
    const SceneEntity* original = expands(instance) ? contentsOf(instance).find(key) : nullptr;
    return original != nullptr ? std::optional(asMember(*original, instance, schema_)) : std::nullopt;
}

std::optional<SceneEntity> Prefabs::find(const Scene& scene, std::string_view id) const {
    const SceneEntity* owner = scene.find(instanceIdOf(id));
    if (owner == nullptr) {
        return std::nullopt;
    }
    return isMemberId(id) ? memberOf(*owner, memberKeyOf(id)) : *owner;
}

std::size_t Prefabs::expandedSize(const Scene& scene) const {
    // In the order of memory, which is quicker than the tree's. A node that is not in use is blank.
    std::size_t size = scene.size();
    for (Scene::Node node = 1; node < scene.tree().capacity(); ++node) {
        if (expands(scene.at(node))) {
            const std::shared_ptr<const Prefab> prefab = load(prefabOf(scene.at(node)));
            size += prefab->failure.empty() ? prefab->size : 0;
        }
    }
    return size;
}

Names Prefabs::chain(std::string_view from, const std::string& to) const {
    std::set<std::string> seen{normalPath(from)};
    for (std::deque<Names> pending{{normalPath(from)}}; !pending.empty(); pending.pop_front()) {
        if (pending.front().back() == to) {
            return pending.front();
        }

        const std::shared_ptr<const Prefab> prefab = load(pending.front().back());
        prefab->file.scene.forEach([&](Scene::Node, const SceneEntity& entity) {
            if (!prefabOf(entity).empty() && seen.insert(normalPath(prefabOf(entity))).second) {
                pending.emplace_back(pending.front()).push_back(normalPath(prefabOf(entity)));
            }
        });
    }
    return {};
}

Result<void> Prefabs::checkForCycle(std::string_view prefab, const std::string& path) const {
    Names cycle = chain(prefab, path);
    cycle.insert(cycle.begin(), path);
    return cycle.size() > 1 ? failure("{}", cycleText(cycle)) : Result<void>();
}

Names Prefabs::files() const {
    Names paths;
    for (const auto& [path, prefab] : loaded_) {
        paths.push_back(path);
    }
    return paths;
}

} // namespace diorama
