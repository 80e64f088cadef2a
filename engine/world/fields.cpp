#include "engine/world/fields.h"

#include <algorithm>

namespace diorama {

bool isEnabledIn(const Value& fields) {
    const Value* flag = fields.find(kEnabledKey);
    return flag == nullptr || !flag->isBool() || flag->flag();
}

bool fillFields(const ComponentType& type, void* data, const Value& fields) {
    bool anyChanged = false;
    for (const Field& field : type.fields) {
        FieldValue value = field.decodeOrDefault(fields[field.name]);
        if (value != field.get(data)) {
            field.set(data, std::move(value));
            anyChanged = true;
        }
    }
    return anyChanged;
}

void fillNewFields(const ComponentType& type, void* data, const Value& fields) {
    for (const auto& [name, value] : fields.members()) {
        if (const Field* field = type.field(name)) {
            if (auto decoded = field->decode(value)) {
                field->set(data, std::move(*decoded));
            }
        }
    }
}

bool fillList(const ComponentType& type, ItemList& list, const Value& items) {
    std::vector<std::shared_ptr<ListItem>> filled;
    bool anyChanged = false;

    for (const Value& fields : items.items()) {
        const std::string key = itemKey(fields, filled.size());
        const auto known = std::ranges::find_if(list.items, [&](const auto& item) {
            return item->key == key && std::ranges::count(filled, item) == 0;
        });

        ListItem& item = *filled.emplace_back(known != list.items.end() ? *known : type.makeItem());
        item.key = key;
        item.enabled = isEnabledIn(fields);
        anyChanged |= fillFields(type, item.data(), fields);
    }

    list.items.swap(filled);
    return anyChanged || list.items != filled;
}

std::vector<Member> readFields(const ComponentType& type, const void* data, bool all) {
    std::vector<Member> members;
    for (const Field& field : type.fields) {
        if (const FieldValue value = field.get(data); all || value != field.initial) {
            members.push_back({field.name, field.encode(value)});
        }
    }
    return members;
}

Names inputNamesOf(const Schema& schema, const InitTransform& transform) {
    Names names;
    for (const ComponentId input : transform.inputs) {
        if (std::ranges::count(transform.inputFields, input, &InputField::component) == 0) {
            names.push_back(schema.components[input].name);
        }
    }
    for (const auto& [component, field] : transform.inputFields) {
        names.push_back(schema.components[component].name + '.' + field);
    }
    return names;
}

} // namespace diorama
