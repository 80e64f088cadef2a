// How components are built, changed and removed.

#include "assets/asset_cache.h"
#include "engine/world/fields.h"
#include "engine/world/remains.h"
#include "engine/world/world.h"

#include <algorithm>
#include <memory_resource>
#include <ranges>

namespace diorama {
namespace {

bool reads(const InitTransform& transform, ComponentId component) {
    return std::ranges::count(transform.inputs, component) > 0;
}

bool feeds(const InitTransform& producer, const InitTransform& consumer) {
    return std::ranges::any_of(producer.outputs, [&](ComponentId output) { return reads(consumer, output); });
}

} // namespace

void World::compose(Entity entity, const Names& policies, const Value& components) {
    const Recipe& old = recipe(entity);
    const Recipe& wanted = recipes_.resolve(policies);
    if (valid(entity)) {
        strip(entity, wanted);
    }
    if (!valid(entity)) {
        return;
    }

    writableSlot(entity).recipe = &wanted;
    for (const ComponentId component : wanted.components) {
        const ComponentType& type = schema_.components[component];
        if (data(entity, component) != nullptr || (type.derived && wanted.producerOf(component) != nullptr)) {
            continue;
        }

        void* added = stores_[component].add(entity);
        const Value* fields = type.derived ? nullptr : components.find(type.name);
        if (fields != nullptr && type.isList()) {
            fill(entity, type, *fields);
        } else if (fields != nullptr) {
            stores_[component].setEnabled(entity, !type.switchable || isEnabledIn(*fields));
            fillNewFields(type, added, *fields);
        }
    }

    if (old.transforms.empty()) {
        for (const InitTransform* transform : wanted.transforms) {
            initialiser_.run(entity, *transform);
        }
    } else {
        rerunDownstream(entity, [&](const InitTransform& transform) {
            const auto cameOrWent = [&](ComponentId input) { return old.has(input) != wanted.has(input); };
            return std::ranges::count(old.transforms, &transform) == 0 ||
                   std::ranges::any_of(transform.inputs, cameOrWent) ||
                   stateOf(entity, transform) != InitState::Ready;
        });
    }

    for (const ComponentId component : wanted.components) {
        if (exists(entity)) {
            stores_[component].announce(entity);
        }
    }
    if (settleFlags(entity)) {
        settleLists(entity);
    }
}

const void* World::lastData(Entity entity, ComponentId component) const {
    if (const void* present = data(entity, component); present != nullptr || valid(entity)) {
        return present;
    }

    const Remains::Component* last = remains_->find(entity, component);
    return last != nullptr ? last->slot.data : nullptr;
}

void World::configure(Entity entity, ComponentId component, const Value& fields) {
    if (valid(entity) && data(entity, component) != nullptr) {
        if (fill(entity, schema_.components[component], fields)) {
            markChanged(entity, component);
        }
        settle(entity, component);
    }
}

void World::setEnabled(Entity entity, ComponentId component, bool enabled) {
    if (valid(entity) && data(entity, component) != nullptr && schema_.components[component].switchable) {
        stores_[component].setEnabled(entity, enabled);
        settle(entity, component);
    }
}

void World::setField(Entity entity, ComponentId component, const Field& field, FieldValue value) {
    if (valid(entity) && data(entity, component) != nullptr && value != field.get(data(entity, component))) {
        field.set(stores_[component].find(entity), std::move(value));
        markChanged(entity, component);
    }
}

void World::setOutput(Entity entity, ComponentId component, const Field& field, FieldValue value) {
    field.set(stores_[component].find(entity), std::move(value));
}

std::shared_ptr<ListItem> World::addItem(Entity entity, ComponentId component, const Value& fields) {
    if (!valid(entity) || !stores_[component].isAnnounced(entity)) {
        return nullptr;
    }

    const ComponentType& type = schema_.components[component];
    auto& items = static_cast<ItemList*>(stores_[component].find(entity))->items;
    std::shared_ptr<ListItem> item = type.makeItem();

    // The mark keeps it apart from any key in a file.
    item->key = "#" + std::to_string(++inventedKeys_);
    item->enabled = isEnabledIn(fields);
    fillFields(type, item->data(), fields);

    items.push_back(item);

    rerunForItems(entity, component);
    if (data(entity, component) != nullptr) {
        stores_[component].notifyItemAdded(entity);
    }
    return item;
}

void World::removeItem(Entity entity, ComponentId component, const ListItem& item) {
    if (valid(entity) && data(entity, component) != nullptr) {
        std::erase_if(static_cast<ItemList*>(stores_[component].find(entity))->items,
                      [&](const auto& each) { return each.get() == &item; });

        rerunForItems(entity, component);
        if (data(entity, component) != nullptr) {
            stores_[component].notifyItemRemoved(entity);
        }
    }
}

void World::rerunForItems(Entity entity, ComponentId component) {
    rerunDownstream(entity, [&](const InitTransform& transform) {
        return reads(transform, component) &&
               (!transform.onlyChecksItems || stateOf(entity, transform) != InitState::Ready);
    });
}

void World::setItemField(Entity entity, ComponentId component, ListItem& item, const Field& field,
                         FieldValue value) {
    if (valid(entity) && value != field.get(item.data())) {
        field.set(item.data(), std::move(value));
        markChanged(entity, component);
        settle(entity, component);
    }
}

void World::setItemEnabled(Entity entity, ComponentId component, ListItem& item, bool enabled) {
    if (valid(entity)) {
        item.enabled = enabled;
        settle(entity, component);
    }
}

std::shared_ptr<const Field> World::fieldAt(PathView path, const Value& components) const {
    if (const Field* field = schema_.fieldAt(path)) {
        return {std::shared_ptr<void>(), field};
    }

    const Field* group = path.empty() ? nullptr : schema_.fieldAt(path.first(path.size() - 1));
    const Value* siblings = group != nullptr ? findAt(components, path.subspan(1, path.size() - 3)) : nullptr;
    const auto members = siblings != nullptr && group->members ? group->members(*this, *siblings) : nullptr;
    const Field* member = members ? findField(*members, path.back()) : nullptr;
    return member != nullptr ? std::shared_ptr<const Field>(members, member) : nullptr;
}

Diagnostics World::initFailures(Entity entity) const {
    const Initialiser::Failures& all = initialiser_.failures();

    Diagnostics failures;
    for (auto entry = all.lower_bound({entity, {}}); entry != all.end(); ++entry) {
        const Entity owner = entry->first.first;
        if (entity && owner != entity) {
            break;
        }

        for (Diagnostic failure : entry->second) {
            failure.entity = id(owner);
            failure.entityName = name(owner);
            failures.push_back(std::move(failure));
        }
    }
    return failures;
}

bool World::retryFailures() {
    std::vector<Entity> failed;
    for (const auto& [key, failure] : initialiser_.failures()) {
        failed.push_back(key.first);
    }

    initialiser_.forgetSuggestions();
    for (const Entity entity : failed) {
        rerunDownstream(entity, [&](const InitTransform& transform) {
            return stateOf(entity, transform) == InitState::Failed;
        });
    }
    return !failed.empty();
}

bool World::takeAssetChanges() {
    const Names paths = assets_.takeChanges();
    if (paths.empty()) {
        return false;
    }

    const std::set<std::string, std::less<>> changed(paths.begin(), paths.end());
    std::vector<std::pair<Entity, ComponentId>> users;
    for (const ComponentType& type : schema_.components) {
        for (const Field& field : type.fields) {
            const auto isChangedIn = [&](const void* holder) {
                return changed.contains(field.encode(field.get(holder)).text());
            };
            const auto isChangedInItem = [&](const auto& item) { return isChangedIn(item->data()); };

            for (Entity entity = field.asset ? firstChild({}) : Entity(); entity; entity = next(entity)) {
                if (const void* component = data(entity, type.id);
                    component != nullptr &&
                    (type.isList() ? std::ranges::any_of(items(entity, type.id), isChangedInItem)
                                   : isChangedIn(component))) {
                    users.emplace_back(entity, type.id);
                }
            }
        }
    }

    initialiser_.forgetSuggestions();
    for (const auto& [entity, component] : users) {
        markChanged(entity, component);
    }
    return true;
}

bool World::fill(Entity entity, const ComponentType& type, const Value& fields) {
    ComponentStore& store = stores_[type.id];
    if (type.isList()) {
        return fillList(type, *static_cast<ItemList*>(store.find(entity)), fields);
    }

    store.setEnabled(entity, !type.switchable || isEnabledIn(fields));
    return fillFields(type, store.find(entity), fields);
}

void World::markChanged(Entity entity, ComponentId component) {
    const auto readsIt = [component](const InitTransform& transform) { return reads(transform, component); };
    if (std::ranges::any_of(recipe(entity).transforms,
                            [&](const InitTransform* transform) { return readsIt(*transform); })) {
        rerunDownstream(entity, readsIt);
    }

    if (data(entity, component) != nullptr) {
        stores_[component].notifyChanged(entity);
    }
}

void World::rerunDownstream(Entity entity, const std::function<bool(const InitTransform&)>& isStale) {
    const Recipe& current = recipe(entity);

    // On the stack, since scripts change fields in every frame.
    std::array<std::byte, 256> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    std::pmr::vector<const InitTransform*> stale(&memory);
    for (const InitTransform* transform : current.transforms) {
        const auto feedsIt = [&](const InitTransform* earlier) { return feeds(*earlier, *transform); };
        if (isStale(*transform) || std::ranges::any_of(stale, feedsIt)) {
            stale.push_back(transform);
        }
    }
    if (stale.empty()) {
        return;
    }

    const auto unchanged = [&] { return valid(entity) && &recipe(entity) == &current; };
    for (const InitTransform* transform : stale | std::views::reverse) {
        if (unchanged()) {
            initialiser_.release(entity, *transform);
        }
    }
    for (const InitTransform* transform : stale) {
        if (unchanged()) {
            initialiser_.run(entity, *transform);
        }
    }
    for (const InitTransform* transform : stale) {
        for (const ComponentId output : transform->outputs) {
            if (!unchanged()) {
                return;
            }

            // An authored output was there all along, so its observers hear of a change.
            stores_[output].isAnnounced(entity) ? stores_[output].notifyChanged(entity)
                                                : stores_[output].announce(entity);
            settle(entity, output);
        }
    }
}

void World::strip(Entity entity, const Recipe& kept) {
    const Recipe& old = recipe(entity);

    for (const InitTransform* transform : old.transforms | std::views::reverse) {
        if (exists(entity) && std::ranges::count(kept.transforms, transform) == 0) {
            initialiser_.release(entity, *transform);
        }
    }
    for (const ComponentId component : old.components | std::views::reverse) {
        if (exists(entity) && !kept.has(component)) {
            stores_[component].remove(entity);
        }
    }
}

} // namespace diorama
