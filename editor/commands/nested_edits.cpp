#include "editor/commands/nested_edits.h"

namespace diorama {
namespace {

using Items = std::vector<Value>;

bool hasKeyedItems(const Field& field) {
    return field.isList() && field.item().type == FieldType::Record;
}

/// Records are given their keys, by which branches merge.
Items itemsToEdit(const Field& field, const Value& written) {
    const Value list = written.isList() ? written : field.encode(field.initial);
    Items items;
    for (const Value& item : list.items()) {
        const bool lacksKey = hasKeyedItems(field) && item.isObject() && item.find("key") == nullptr;
        items.push_back(lacksKey ? withItemKey(item, itemKey(item, items.size())) : item);
    }
    return items;
}

Value rewritten(const Field& field, const Value& written, PathView steps,
                const std::function<Value(const Value&)>& apply) {
    if (steps.empty()) {
        return apply(field.isList() ? Value::list(itemsToEdit(field, written)) : written);
    }

    const Field& part = *field.part(steps.front());
    if (!field.isList()) {
        const Value member = rewritten(part, written[steps.front()], steps.subspan(1), apply);
        return member.isNull() ? written.without(steps.front()) : written.with(steps.front(), member);
    }

    Items items = itemsToEdit(field, written);
    if (const std::size_t index = std::stoul(steps.front()); index < items.size()) {
        const Value item = rewritten(part, items[index], steps.subspan(1), apply);
        const Value plain =
            hasKeyedItems(field) ? Value::object({{"key", items[index]["key"]}}) : part.encode(part.initial);
        items[index] = item.isNull() ? plain : item;
    }
    return Value::list(std::move(items));
}

Value withItems(const Value& list, const std::function<void(Items&)>& change) {
    Items items(list.items().begin(), list.items().end());
    change(items);
    return Value::list(std::move(items));
}

std::string keyAt(const Value& list, std::size_t index) {
    return index < list.items().size() ? itemKey(list.items()[index], index) : std::string();
}

} // namespace

Value withItemKey(const Value& item, const std::string& key) {
    return item.with("key", key, item.members().empty() ? "" : item.members().front().key);
}

Value NestedValue::get() const {
    Value value = source_.valueAt(id_, path_).value;
    const Field* field = &root_;

    for (const std::string& step : steps_) {
        if (field->isList()) {
            const std::size_t index = std::stoul(step);
            value = index < value.items().size() ? Value(value.items()[index]) : Value();
        } else {
            value = value[step];
        }

        field = field->part(step);
        if (value.isNull()) {
            value = field->encode(field->initial);
        }
    }
    return value;
}

Edit NestedValue::set(const Value& value) const {
    return edit({[&](const Value& /*old*/) { return value; }});
}

Edit NestedValue::add(const Value& item, const std::string& key) const {
    const Field* list = &root_;
    for (const std::string& step : steps_) {
        list = list->part(step);
    }

    const Value added = hasKeyedItems(*list) ? withItemKey(item, key) : item;
    return edit(
        {[&](const Value& old) { return withItems(old, [&](Items& items) { items.push_back(added); }); },
         [&](const Path& path, const Value& /*old*/) {
             return InsertItem{id_, path, key, added};
         }});
}

Edit NestedValue::remove(std::size_t index) const {
    const auto erase = [&](Items& items) { items.erase(items.begin() + static_cast<std::ptrdiff_t>(index)); };
    return edit({[&](const Value& old) { return withItems(old, erase); },
                 [&](const Path& path, const Value& old) {
                     return RemoveItem{id_, path, keyAt(old, index)};
                 }});
}

Edit NestedValue::swapWithNext(std::size_t index) const {
    const auto exchange = [&](Items& items) { std::swap(items.at(index), items.at(index + 1)); };
    return edit({[&](const Value& old) { return withItems(old, exchange); },
                 [&](const Path& path, const Value& old) {
                     return MoveItem{id_, path, keyAt(old, index + 1), keyAt(old, index)};
                 }});
}

Edit NestedValue::edit(const Operation& operation) const {
    const SceneEntity entity = source_.authored(id_);
    const bool isOverride = isMemberId(id_) && !source_.isPlaying();

    Path path = path_;
    const Field* field = &root_;
    for (PathView steps = steps_;; steps = steps.subspan(1)) {
        const Value written = entity.get(path).value_or(Value());
        const bool goesByKey = isOverride && hasKeyedItems(*field) &&
                               (written.isList() || field->encode(field->initial).items().empty());
        if (goesByKey && steps.empty() && operation.byKey) {
            return operation.byKey(path, written);
        }
        if (steps.empty() || (field->isList() && !goesByKey)) {
            const Value value = rewritten(*field, written, steps, operation.apply);
            return SetValue{id_, path, value.isNull() ? std::nullopt : std::optional(value)};
        }

        path.push_back(field->isList() ? keyAt(written, std::stoul(steps.front())) : steps.front());
        field = field->part(steps.front());
    }
}

} // namespace diorama
