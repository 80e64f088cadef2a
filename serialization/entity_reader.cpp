#include "serialization/entity_reader.h"

#include "engine/scene/instance.h"
#include "serialization/spelling.h"

namespace diorama {

void EntityReader::read(const Value& item) {
    cleared_.clear();
    if (!item.isObject()) {
        entities_.push_back({.stray = item});
    } else if (const Respelt clean = isPlainlySpelt(item) ? Respelt() : respellEntity(item, schema_)) {
        hasRespelt_ = true;
        readObject(*clean);
    } else {
        readObject(item);
    }
}

bool EntityReader::isPlainlySpelt(const Value& item) {
    return std::ranges::all_of(item.members(), [&](const Member& member) {
        const std::string_view key = member.key;
        if (key == kComponentsKey) {
            return member.value.isObject() &&
                   std::ranges::all_of(member.value.members(),
                                       [&](const Member& each) { return isWellSpelt(each); });
        }
        if (key == "policies") {
            return findPolicies(member.value) != nullptr;
        }
        return !member.value.isNull() && (key == "id" || key == "name" || key == "parent" || key == "active");
    });
}

bool EntityReader::isWellSpelt(const Member& component) {
    const std::uint64_t identity = component.value.identity();
    const auto isIt = [&](const Member& known) {
        return known.value.identity() == identity && known.key == component.key;
    };
    const bool isShared = component.value.isShared();
    if (isShared && wellSpelt_.find(identity, isIt) != nullptr) {
        return true;
    }

    const ComponentType* type = schema_.authored(component.key);
    const bool isWell =
        type != nullptr && !component.value.isNull() && !respellComponent(component.value, *type);
    if (isWell && isShared) {
        wellSpelt_.put(identity, component);
    }
    return isWell;
}

const PolicyList* EntityReader::findPolicies(const Value& written) const {
    const KnownPolicies* known = policies_.find(written.identity(), [&](const KnownPolicies& each) {
        return each.written.identity() == written.identity();
    });
    return known != nullptr ? &known->policies : nullptr;
}

void EntityReader::readObject(const Value& item) {
    WrittenEntity& written = entities_.emplace_back();
    std::vector<Member> unknown;

    for (const Member& member : item.members()) {
        const std::string_view key = member.key;
        const Value& value = member.value;
        if (key == "id") {
            // It reads as text even if it was wrongly written as a number.
            written.entity.id = value.isNumber() ? value.digits() : std::string(value.text());
            written.oddId = value.text().empty() || isMemberId(value.text()) ? value : Value();
        } else if (key == "parent") {
            written.parent = value;
        } else if (!(key == "policies" ? adoptPolicies(written.entity, value)
                                       : written.entity.adopt(key, value))) {
            unknown.push_back(member);
        }
    }

    if (!unknown.empty()) {
        written.entity.extras = Value::object(std::move(unknown));
    }
}

bool EntityReader::adoptPolicies(SceneEntity& entity, const Value& written) {
    if (const PolicyList* known = findPolicies(written)) {
        entity.policies = *known;
        return true;
    }

    const bool fits = entity.adopt("policies", written);
    if (fits && written.isList()) {
        policies_.put(written.identity(), {written, entity.policies});
    }
    return fits;
}

} // namespace diorama
