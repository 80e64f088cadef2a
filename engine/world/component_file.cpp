#include "engine/world/component_file.h"

#include "engine/scene/check.h"

namespace diorama {
namespace {

Value withChoiceRespelt(const Field& field, const Value& value) {
    const auto choice = std::ranges::find_if(
        field.choices, [&](const std::string& each) { return equalIgnoringCase(each, value.text()); });
    return choice != field.choices.end() ? Value(*choice) : value;
}

} // namespace

Value fieldsOfFile(const ComponentType& type, const Value& file, Diagnostics& problems) {
    if (!file.isObject()) {
        problems.push_back({.message = "expected an object, found " + describe(file)});
    }

    Value fields = Value::object({});
    for (const Member& member : file.members()) {
        const auto field = std::ranges::find_if(
            type.fields, [&](const Field& each) { return equalIgnoringCase(each.name, member.key); });
        if (equalIgnoringCase(member.key, "diorama")) {
            checkVersion(member.value, problems);
        } else if (field != type.fields.end() && !field->isOnlyForEntities) {
            fields = fields.with(field->name, withChoiceRespelt(*field, member.value));
            if (const auto decoded = field->decode(fields[field->name]); !decoded) {
                problems.emplace_back(decoded.error()).path = {member.key};
            }
        } else if (field != type.fields.end()) {
            problems.push_back({.severity = Severity::Warning,
                                .path = {member.key},
                                .message = "only an entity can set this"});
        } else if (member.key != "$schema" && member.key != kNoteKey) {
            problems.push_back({.severity = Severity::Warning,
                                .path = {member.key},
                                .message = "unknown field",
                                .fix = type.suggestField(member.key)});
        }
    }
    return fields;
}

} // namespace diorama
