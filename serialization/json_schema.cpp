#include "serialization/json_schema.h"

#include "engine/scene/check.h"

namespace diorama {
namespace {

Value typed(const char* type, std::vector<Member> more = {}) {
    more.insert(more.begin(), {"type", type});
    return Value::object(std::move(more));
}

Value objectOf(std::vector<Member> properties) {
    return typed("object", {{"properties", Value::object(std::move(properties))}});
}

Value numberOf(const char* type, std::optional<double> min, std::optional<double> max) {
    const Value number = min ? typed(type, {{"minimum", *min}}) : typed(type);
    return max ? number.with("maximum", *max) : number;
}

Value listOf(const Value& item, int fewest, int most) {
    return typed("array", {{"items", item}, {"minItems", fewest}, {"maxItems", most}});
}

Value fieldSchema(const Field& field);

Value recordSchema(const Fields& parts) {
    std::vector<Member> members;
    for (const Field& part : parts) {
        members.push_back({part.name, fieldSchema(part)});
    }
    return objectOf(std::move(members));
}

Value itemSchema(const Field& item) {
    const Value schema = fieldSchema(item);
    if (item.type == FieldType::Record) {
        return schema.with("properties", schema["properties"].with("key", typed("string")));
    }
    return item.type == FieldType::Entity ? schema.with("type", Value::list({"object", "null"})) : schema;
}

Value shapeOf(const Field& field) {
    Value number = numberOf("number", field.min, field.max);

    switch (field.type) {
    case FieldType::Bool:
        return typed("boolean");
    case FieldType::Int:
        return numberOf("integer", field.min, field.max);
    case FieldType::Float:
        return number;
    case FieldType::Vec2:
        return listOf(number, 2, 2);
    case FieldType::Vec3:
        return listOf(number, 3, 3);
    case FieldType::Vec4:
        return listOf(number, 4, 4);
    case FieldType::Color:
        return Value::object({{"anyOf", Value::list({listOf(numberOf("number", 0, 1), 3, 4),
                                                     typed("string", {{"pattern", "^#[0-9a-fA-F]{6}$"}})})}});
    case FieldType::Enum:
        return Value::object({{"enum", Value::texts(field.choices)}});
    case FieldType::Entity:
        return objectOf({{"entity", typed("string")}}).with("required", Value::list({"entity"}));
    case FieldType::Group:
        return typed("object");
    case FieldType::List:
    case FieldType::Curve:
    case FieldType::Gradient:
        return typed("array", {{"items", itemSchema(field.item())}});
    case FieldType::Record:
        return recordSchema(*field.parts);
    case FieldType::Table:
        return field.takesPlainValues ? Value::object({})
                                      : Value::object({{"type", Value::list({"object", "array"})}});
    case FieldType::Text:
    case FieldType::Asset:
        break;
    }

    const bool hasBuiltins = field.asset && !field.asset->builtins.empty();
    return hasBuiltins ? typed("string", {{"examples", Value::texts(field.asset->builtins)}})
                       : typed("string");
}

Value fieldSchema(const Field& field) {
    const std::string unit = field.unit.empty() ? "" : " In " + field.unit + ".";
    const std::string unset = field.whenUnset.empty() ? "" : " Left out: " + field.whenUnset + ".";
    const Value described = shapeOf(field).with("description", field.help + unit + unset);

    const Value initial = field.encode(field.initial);
    return initial.isNull() ? described : described.with("default", initial);
}

Value componentSchema(const ComponentType& type) {
    std::vector<Member> fields;
    if (type.isList()) {
        fields.push_back(
            {"key", typed("string", {{"description", "Names the item. By default, its index."}})});
    }
    if (type.switchable || type.isList()) {
        fields.push_back({kEnabledKey, typed("boolean", {{"default", true}})});
    }
    for (const Field& field : type.fields) {
        fields.push_back({field.name, fieldSchema(field)});
    }
    const Value object = objectOf(std::move(fields));
    return (type.isList() ? typed("array", {{"items", object}}) : object).with("description", type.help);
}

} // namespace

Value sceneJsonSchema(const Schema& schema) {
    std::vector<Value> policies;
    for (const Policy& policy : schema.policies) {
        policies.push_back(Value::object({{"const", policy.name}, {"description", policy.help}}));
    }

    std::vector<Member> components;
    for (const ComponentType& type : schema.components) {
        if (!type.derived) {
            components.push_back({type.name, componentSchema(type)});
        }
    }

    const Value note = typed("string", {{"description", "Free text, which the inspector shows."}});
    const Value values = objectOf(
        {{"id", typed("string", {{"pattern", "^[^/]+$"}, {"description", "Unique in the file."}})},
         {"name", typed("string")},
         {"parent",
          Value::object({{"type", Value::list({"string", "null"})}, {"description", "The parent's id."}})},
         {"active", typed("boolean", {{"default", true}})},
         {"policies",
          typed("array", {{"items", Value::object({{"anyOf", Value::list(std::move(policies))}})}})},
         {kComponentsKey, objectOf(std::move(components))},
         {kNoteKey, note}});
    const Value policyList = values["properties"]["policies"];
    const Value policyChange =
        objectOf({{"add", policyList}, {"remove", policyList}}).with("additionalProperties", false);

    const Value override =
        objectOf({{"name", typed("string")},
                  {"active", typed("boolean")},
                  {"policies", Value::object({{"anyOf", Value::list({policyChange, policyList})}})},
                  {kComponentsKey, typed("object")},
                  {kNoteKey, note}});
    const Value entity = values.with(
        "properties",
        values["properties"]
            .with(kPrefabKey,
                  typed("string", {{"description", "A scene whose entities stand below this one."}}))
            .with(kOverridesKey,
                  typed("object", {{"additionalProperties", override},
                                   {"description", "By the id that each has in the prefab."}})));

    return objectOf({{"diorama",
                      Value::object({{"const", kFormatVersion}, {"description", "The format version."}})},
                     {"entities", typed("array", {{"items", entity}})},
                     {kVariantKey,
                      typed("boolean", {{"description",
                                         "Its instances show the members of its own instance as theirs."}})},
                     {kNoteKey, note}})
        .with("required", Value::list({"diorama"}))
        .with("$schema", "http://json-schema.org/draft-07/schema#", "type")
        .with("title", "Diorama scene", "type");
}

} // namespace diorama
