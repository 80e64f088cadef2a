#include "engine/scene/value_edits.h"

#include <algorithm>

namespace diorama {
namespace {

using Items = std::vector<Value>;

/// Setting a value may create or replace the objects around it, so the inverse restores the outermost one.
SetValue inverseOfSetting(const SceneEntity& entity, PathView path) {
    Value container = entity.extras;
    for (std::size_t length = 1;; ++length) {
        const PathView prefix = path.first(length);
        const std::optional<Value> old = entity.get(prefix);
        if (length == path.size() || !old || !(old->isObject() || findItem(*old, path[length]))) {
            return {entity.id, {prefix.begin(), prefix.end()}, old, keyAfter(container, prefix.back())};
        }
        container = *old;
    }
}

Items::iterator itemWith(Items& items, std::string_view key) {
    return std::ranges::find_if(items, [&](const Value& item) { return item["key"].text() == key; });
}

Result<Value> takeItem(Items& items, std::string_view key) {
    const auto found = itemWith(items, key);
    if (found == items.end()) {
        return failure("there is no item with the key '{}'", key);
    }

    Value item = std::move(*found);
    items.erase(found);
    return item;
}

Result<void> putItem(Items& items, Value item, std::string_view before) {
    const auto place = itemWith(items, before);
    if (!before.empty() && place == items.end()) {
        return failure("there is no item with the key '{}'", before);
    }
    items.insert(place, std::move(item));
    return {};
}

Result<void> editItems(Items& items, const Edit& edit) {
    if (const auto* insert = std::get_if<InsertItem>(&edit)) {
        if (insert->key.empty() || itemWith(items, insert->key) != items.end()) {
            return failure("the key '{}' is empty or taken", insert->key);
        }
        return putItem(items, insert->item.with("key", insert->key), insert->before);
    }
    if (const auto* move = std::get_if<MoveItem>(&edit)) {
        return takeItem(items, move->key).and_then([&](Value item) {
            return putItem(items, std::move(item), move->before);
        });
    }
    return takeItem(items, std::get<RemoveItem>(edit).key).map([](const Value&) {});
}

Result<Value> editedList(const Value& list, const Edit& edit) {
    if (!(list.isList() || list.isNull()) || !std::ranges::all_of(list.items(), &Value::isObject)) {
        return failure("'{}' is not a list of objects", pathText(pathOf(edit)));
    }

    // Keys that were only implied by position must be written before positions change.
    Items items;
    for (const Value& item : list.items()) {
        items.push_back(item.with("key", itemKey(item, items.size())));
    }
    return editItems(items, edit).map([&] { return Value::list(std::move(items)); });
}

} // namespace

Result<Edit> applyValueEdit(SceneEntity& entity, const Edit& edit) {
    const PathView path = pathOf(edit);
    if (path.empty() || path.front() == "id") {
        return failure("an edit needs a path, and cannot change an id");
    }

    // Setting a value below an item that is gone would put an object in place of its whole list.
    for (std::size_t length = 2; length + 1 < path.size() && path[0] == kComponentsKey; ++length) {
        const Value* list = findAt(entity.components, path.subspan(1, length - 1));
        if (list != nullptr && list->isList() && !findItem(*list, path[length])) {
            return failure("there is no item with the key '{}'", path[length]);
        }
    }

    SetValue inverse = inverseOfSetting(entity, path);
    if (const auto* set = std::get_if<SetValue>(&edit)) {
        entity.set(path, set->value, set->before);
        return inverse;
    }

    return editedList(entity.get(path).value_or(Value()), edit).map([&](const Value& list) {
        entity.set(path, list);
        return Edit(std::move(inverse));
    });
}

std::string keyAfter(const Value& object, std::string_view key) {
    const auto members = object.members();
    const auto member = std::ranges::find(members, key, &Member::key);
    return members.end() - member > 1 ? std::next(member)->key : std::string();
}

} // namespace diorama
