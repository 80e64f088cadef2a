#include "serialization/spelling.h"

#include "assets/files.h"
#include "engine/scene/instance.h"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

constexpr auto kItemKeys = std::to_array<std::string_view>({kEnabledKey, "key"});
constexpr auto kPolicyVerbs = std::to_array<std::string_view>({"add", "remove"});

/// An exact match wins. Empty if there is none at all.
template <class Range, class NameOf = std::identity>
std::string_view spellingIn(const Range& known, std::string_view word, NameOf nameOf = {}) {
    std::string_view found;
    for (const auto& each : known) {
        const std::string_view name = std::invoke(nameOf, each);
        if (name == word) {
            return name;
        }
        if (found.empty() && name.size() == word.size() && equalIgnoringCase(name, word)) {
            found = name;
        }
    }
    return found;
}

/// `spell` gives a known key's spelling, and `respell` is then asked about its value.
template <class Spell, class Respell>
Respelt respellMembers(const Value& object, Spell spell, Respell respell) {
    Respelt result;
    for (const auto& [key, value] : object.members()) {
        const Value& current = result ? *result : object;
        const std::string_view known = spell(key);
        if (known.empty() || (known != key && current.find(known) != nullptr)) {
            continue;
        }

        if (value.isNull()) {
            result = current.without(key);
        } else if (const Respelt inner = respell(known, value); known != key) {
            result = current.with(known, inner.value_or(value), key).without(key);
        } else if (inner) {
            result = current.with(key, *inner);
        }
    }
    return result;
}

template <class Respell>
Respelt respellParts(const Value& whole, Respell respell) {
    std::vector<Value> items;
    for (std::size_t index = 0; index < whole.items().size(); ++index) {
        if (const Respelt item = respell(whole.items()[index])) {
            if (items.empty()) {
                items.assign(whole.items().begin(), whole.items().end());
            }
            items[index] = *item;
        }
    }

    const auto anyKey = [](std::string_view key) { return key; };
    return items.empty() ? respellMembers(whole, anyKey,
                                          [&](std::string_view, const Value& part) { return respell(part); })
                         : Value::list(std::move(items));
}

Respelt respellText(const Value& text, std::string_view known) {
    return known.empty() || known == text.text() ? Respelt() : Value(std::string(known));
}

Respelt respellPath(const Value& path) {
    return path.text().find('\\') != std::string_view::npos ? Value(normalPath(path.text())) : Respelt();
}

Respelt respellReference(const Value& reference) {
    const bool mayBeOne = reference.members().size() == 1 && reference.members().front().value.isText();
    return mayBeOne ? respellKeys(reference, std::array{std::string_view("entity")}) : Respelt();
}

Respelt respellValue(const Value& value, const Field& field) {
    if (field.isList()) {
        return respellParts(value, [&](const Value& item) { return respellValue(item, field.item()); });
    }
    if (field.type == FieldType::Record) {
        const auto spell = [&](std::string_view key) { return spellingIn(*field.parts, key, &Field::name); };
        return respellMembers(value, spell, [&](std::string_view key, const Value& member) {
            return respellValue(member, *field.part(key));
        });
    }
    if (field.type == FieldType::Table) {
        return {};
    }

    if (value.isObject()) {
        return field.type == FieldType::Group ? respellParts(value, respellReference)
                                              : respellReference(value);
    }
    return field.asset ? respellPath(value) : respellText(value, spellingIn(field.choices, value.text()));
}

Respelt respellFields(const Value& fields, const ComponentType& type) {
    const auto spell = [&](std::string_view key) {
        const std::string_view field = spellingIn(type.fields, key, &Field::name);
        return field.empty() ? spellingIn(std::span(kItemKeys).first(
                                              type.isList() ? 2 : static_cast<std::size_t>(type.switchable)),
                                          key)
                             : field;
    };

    return respellMembers(fields, spell, [&](std::string_view key, const Value& value) {
        const bool isPlain = value.isNumber() || value.isBool() ||
                             (!value.items().empty() && value.items().front().isNumber());
        const Field* field = isPlain ? nullptr : type.field(key);
        return field != nullptr ? respellValue(value, *field) : Respelt();
    });
}

Respelt respellComponents(const Value& components, const Schema& schema, bool areOverrides) {
    const auto spell = [&](std::string_view key) {
        return spellingIn(schema.components, key, &ComponentType::name);
    };

    return respellMembers(components, spell, [&](std::string_view key, const Value& value) {
        const ComponentType* type = schema.authored(key);
        if (type == nullptr || (type->isList() && !value.isList() && !areOverrides)) {
            return Respelt();
        }
        return respellComponent(value, *type);
    });
}

Respelt respellValues(const Value& values, const Schema& schema, bool isOverride) {
    const auto spell = [&](std::string_view key) {
        return isOverride ? spellingIn(kOverridableKeys, key) : spellingIn(kKeysOfEntities, key);
    };

    return respellMembers(values, spell, [&](std::string_view key, const Value& value) {
        if (key == kComponentsKey) {
            return respellComponents(value, schema, isOverride);
        }
        if (key == "policies" && isOverride && value.isObject()) {
            const auto spellVerb = [](std::string_view verb) { return spellingIn(kPolicyVerbs, verb); };
            return respellMembers(value, spellVerb, [&](std::string_view, const Value& names) {
                return respellPolicies(names, schema);
            });
        }
        if (key == "policies") {
            return respellPolicies(value, schema);
        }
        if (key == kOverridesKey && value.isObject()) {
            return respellParts(value,
                                [&](const Value& override) { return respellValues(override, schema, true); });
        }
        return key == kPrefabKey ? respellPath(value) : Respelt();
    });
}

} // namespace

Respelt respellKeys(const Value& object, std::span<const std::string_view> known) {
    return respellMembers(
        object, [&](std::string_view key) { return spellingIn(known, key); },
        [](std::string_view, const Value&) { return Respelt(); });
}

Respelt respellPolicies(const Value& list, const Schema& schema) {
    const auto respell = [&](const Value& name) {
        return respellText(name, spellingIn(schema.policies, name.text(), &Policy::name));
    };
    return list.isList() ? respellParts(list, respell) : Respelt();
}

Respelt respellComponent(const Value& fields, const ComponentType& type) {
    return type.isList() ? respellParts(fields, [&](const Value& item) { return respellFields(item, type); })
                         : respellFields(fields, type);
}

Respelt respellEntity(const Value& entity, const Schema& schema) {
    return respellValues(entity, schema, false);
}

} // namespace diorama
