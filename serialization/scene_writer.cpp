#include "serialization/scene_writer.h"

#include "engine/scene/check.h"
#include "serialization/json/json_writer.h"

#include "assets/parallel.h"
#include "engine/schema/recent_cache.h"
#include "serialization/canonical_form.h"
#include <algorithm>

namespace diorama {
namespace {

std::string& appendKey(std::string& out, std::string_view key, int indent) {
    constexpr std::string_view kBreak = ",\n          ";
    out += kBreak.substr(0, 2 + indent).substr(out.back() == '{' ? 1 : 0);
    appendQuoted(out, key);
    return out += ": ";
}

void appendNames(std::string& out, const Names& names) {
    for (const std::string& name : names) {
        out += &name == names.data() ? "[" : ", ";
        appendQuoted(out, name);
    }
    out += ']';
}

bool hasPackedField(const Schema& schema, const Value& components) {
    return std::ranges::any_of(components.members(), [&](const Member& component) {
        const ComponentType* type = schema.authored(component.key);
        return type != nullptr && std::ranges::any_of(type->fields, [&](const Field& field) {
                   return field.isPacked && component.value.find(field.name) != nullptr;
               });
    });
}

/// One line for each member, unless it has tiles, which get one each.
void appendOverrides(std::string& out, const Schema& schema, const Value& overrides) {
    if (overrides.members().empty()) {
        appendJson(out, overrides);
        return;
    }

    out += '{';
    for (const auto& [member, values] : overrides.members()) {
        appendJson(appendKey(out, member, 8), values, hasPackedField(schema, values[kComponentsKey]) ? 4 : 0,
                   8);
    }
    out += "\n      }";
}

bool holdsRecords(const Value& value) {
    return !value.items().empty() && value.items().front().isObject();
}

/// On one line, or with one for each item of a list of records.
void appendComponent(std::string& out, const Schema& schema, std::string_view name, const Value& fields) {
    appendQuoted(out, name);
    out += ": ";
    const auto isSpread = [&](const Member& member) {
        const ComponentType* type = member.value.isObject() ? schema.authored(name) : nullptr;
        const Field* field = type != nullptr ? type->field(member.key) : nullptr;
        return holdsRecords(member.value) || (field != nullptr && field->isPacked);
    };
    if (std::ranges::none_of(fields.members(), isSpread)) {
        appendJson(out, fields, fields.isList() ? 1 : 0, 8);
        return;
    }

    out += '{';
    for (const Member& member : fields.members()) {
        appendJson(appendKey(out, member.key, 10), member.value, isSpread(member) ? 1 : 0, 10);
    }
    out += "\n        }";
}

/// Writes the components of one entity after another, and each that they share only once.
class ComponentWriter {
public:
    explicit ComponentWriter(const Schema& schema) : schema_(schema) {}

    /// With its key. False, and it writes nothing, if no component needs writing.
    bool append(std::string& out, const Value& components) {
        texts_.clear();
        parts_.clear();
        for (const Member& component : components.members()) {
            const std::size_t start = texts_.size();
            if (const std::size_t rank = write(component); texts_.size() > start) {
                parts_.push_back({rank, start, texts_.size() - start});
            }
        }
        if (parts_.empty()) {
            return false;
        }

        std::ranges::sort(parts_);
        out += out.back() == '{' ? "\n      \"components\": {" : ",\n      \"components\": {";
        for (const Part& part : parts_) {
            out.append(&part == parts_.data() ? "\n        " : ",\n        ")
                .append(texts_, part.start, part.size);
        }
        out += "\n      }";
        return true;
    }

private:
    struct Part {
        std::size_t rank;
        std::size_t start;
        std::size_t size;

        auto operator<=>(const Part&) const = default;
    };

    struct Written {
        const Member* component;
        std::size_t rank;
        std::string text;
    };

    /// Returns its rank.
    std::size_t write(const Member& component) {
        const std::uint64_t identity = component.value.identity();
        if (const Written* known = written_.find(identity, [&](const Written& each) {
                return each.component->value.identity() == identity && each.component->key == component.key;
            })) {
            texts_ += known->text;
            return known->rank;
        }

        const std::size_t start = texts_.size();
        const std::size_t rank = rankOfComponent(schema_, component);
        if (const std::optional<Value> fields = canonicalComponent(schema_, component, false)) {
            appendComponent(texts_, schema_, component.key, *fields);
        }
        if (component.value.isShared()) {
            written_.put(identity, {&component, rank, texts_.substr(start)});
        }
        return rank;
    }

    const Schema& schema_;
    std::string texts_;
    std::vector<Part> parts_;
    RecentCache<Written, 9> written_;
};

/// Known keys whose values could not be used stand among the extras, and are written in their usual places.
void appendEntity(std::string& out, const Schema& schema, const SceneEntity& entity, const SceneEntity& above,
                  bool writesId, ComponentWriter& components) {
    const auto addText = [&](std::string_view key, std::string_view text) {
        appendKey(out, key, 6);
        appendQuoted(out, text);
    };
    const auto addExtra = [&](std::string_view key) {
        if (const Value* value = entity.extras.find(key)) {
            appendKey(out, key, 6);
            if (key == kOverridesKey) {
                appendOverrides(out, schema, canonicalOverrides(schema, *value));
            } else {
                appendJson(out, *value);
            }
        }
    };

    out += '{';
    if (writesId) {
        addText("id", entity.id);
    }
    if (entity.name.empty()) {
        addExtra("name");
    } else {
        addText("name", entity.name);
    }

    const std::string parent = fullParentOf(entity, above);
    if (parent.empty()) {
        addExtra("parent");
    } else {
        addText("parent", parent);
    }

    if (entity.active) {
        addExtra("active");
    } else {
        appendKey(out, "active", 6) += "false";
    }
    addExtra(kPrefabKey);
    if (entity.policies.empty()) {
        addExtra("policies");
    } else {
        appendNames(appendKey(out, "policies", 6), entity.policies);
    }

    if (!components.append(out, entity.components)) {
        addExtra(kComponentsKey);
    }
    addExtra(kOverridesKey);

    for (const auto& [key, value] : entity.extras.members()) {
        if (std::ranges::count(kKeysOfEntities, key) == 0 &&
            !(key == kInnerParentKey && isMemberId(parent))) {
            appendJson(appendKey(out, key, 6), value);
        }
    }
    out += "\n    }";
}

/// Each after a comma, but for the first.
void appendEntities(std::string& out, const Scene& scene, const Schema& schema,
                    const IdMap<std::size_t>& unwrittenIds) {
    constexpr std::size_t kEntitiesInRun = 2048;
    constexpr std::size_t kRunsAtOnce = 16;

    std::vector<Scene::Node> nodes;
    nodes.reserve(scene.size());
    scene.forEach([&](Scene::Node node, const SceneEntity&) { nodes.push_back(node); });

    const std::size_t runs = (nodes.size() + kEntitiesInRun - 1) / kEntitiesInRun;
    std::vector<std::string> texts(std::min(runs, kRunsAtOnce));
    const auto writeRun = [&](std::size_t run) {
        std::string& text = texts[run % kRunsAtOnce];
        text.clear();
        ComponentWriter components(schema);
        for (std::size_t i = run * kEntitiesInRun; i < std::min(nodes.size(), (run + 1) * kEntitiesInRun);
             ++i) {
            const SceneEntity& entity = scene.at(nodes[i]);
            text += i == 0 ? "\n    " : ",\n    ";
            appendEntity(text, schema, entity, scene.at(scene.tree().parent(nodes[i])),
                         !unwrittenIds.contains(entity.id), components);
        }
    };

    for (std::size_t first = 0; first < runs; first += kRunsAtOnce) {
        const std::size_t count = std::min(kRunsAtOnce, runs - first);
        forEachInParallel(count, [&](std::size_t run) { writeRun(first + run); });
        for (const std::string& text : std::span(texts).first(count)) {
            out += text;
        }
    }
}

} // namespace

std::string writeScene(const Scene& scene, const Schema& schema, const IdMap<std::size_t>& unwrittenIds) {
    const Value& top = scene.extras().members;
    const Value* version = top.find("diorama");

    // Room that stays unused costs nothing, while growing copies all that is written.
    constexpr std::size_t kAmpleBytesForAnEntity = 512;
    std::string out = "{";
    out.reserve(scene.size() * kAmpleBytesForAnEntity);
    appendKey(out, "diorama", 2);
    appendJson(out, version != nullptr ? *version : Value(kFormatVersion));
    appendKey(out, "entities", 2);
    out += '[';

    appendEntities(out, scene, schema, unwrittenIds);
    for (const Member& stray : scene.extras().strays) {
        out += out.back() == '[' ? "\n    " : ",\n    ";
        appendJson(out, stray.value);
    }
    out += out.back() == '[' ? "]" : "\n  ]";

    for (const auto& [key, value] : top.members()) {
        if (key != "diorama") {
            appendKey(out, key, 2);
            appendJson(out, value, 1, 2);
        }
    }
    out += "\n}\n";
    return out;
}

} // namespace diorama
