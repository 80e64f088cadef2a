#include "engine/scene/check.h"

#include <algorithm>
#include <array>

namespace diorama {
namespace {

constexpr std::size_t kLongestCycleShown = 8;

struct KnownKey {
    std::string_view name;
    std::string_view holds;
};

constexpr std::array kEntityKeys{KnownKey{"id", "text"},
                                 KnownKey{"name", "text"},
                                 KnownKey{"parent", "an entity's id"},
                                 KnownKey{"active", "true or false"},
                                 KnownKey{"policies", "a list of policy names"},
                                 KnownKey{"components", "an object"}};

Diagnostic warning(Path path, std::string message, std::string fix = {}) {
    return {.severity = Severity::Warning,
            .path = std::move(path),
            .message = std::move(message),
            .fix = std::move(fix)};
}

Diagnostic wrongType(Path path, std::string_view wanted, const Value& found) {
    return {.path = std::move(path),
            .message = fmt::format("expected {}, found {}", wanted, describe(found))};
}

std::string suggestField(const ComponentType& type, std::string_view wrong) {
    NearMiss search(wrong);
    search.consider(type.switchable ? kEnabledKey : "");
    for (const Field& field : type.fields) {
        search.consider(field.name);
    }
    return search.suggestion();
}

std::string suggestPolicy(const Schema& schema, const std::string& component) {
    for (const Policy& policy : schema.policies) {
        if (std::ranges::count(policy.components, component) > 0) {
            return fmt::format("add the policy '{}'", policy.name);
        }
    }
    return {};
}

} // namespace

void checkVersion(const Value& version, Diagnostics& out) {
    if (version.number() > kFormatVersion) {
        out.push_back({.path = {"diorama"},
                       .message = fmt::format(
                           "the file has format version {}, newer than the version {} that this build reads",
                           version.digits(), kFormatVersion),
                       .fix = "update Diorama"});
    } else if (version.number() != kFormatVersion) {
        out.push_back(wrongType({"diorama"}, fmt::format("the format version {}", kFormatVersion), version));
    }
}

void SceneChecker::checkAll(Diagnostics& out) const {
    checkTop(out);
    scene_.forEach([&](Scene::Node node, const SceneEntity&) { checkEntity(node, out); });
}

void SceneChecker::checkTop(Diagnostics& out) const {
    for (const auto& [key, value] : scene_.extras().members.members()) {
        if (key == "diorama") {
            checkVersion(value, out);
        } else if (key != "$schema") {
            out.push_back(warning({key}, "unknown key", didYouMean(key, std::array{"diorama", "entities"})));
        }
    }
    for (const auto& [item, stray] : scene_.extras().strays) {
        out.push_back(wrongType(item.empty() ? Path{"entities"} : Path{"entities", item},
                                "a list of objects, one for each entity", stray));
    }
}

bool SceneChecker::checkEntity(Scene::Node node, Diagnostics& out) const {
    const SceneEntity& entity = scene_.at(node);
    const Recipe& recipe = recipes_.resolve(entity.policies);
    const std::size_t first = out.size();
    bool dependsOnOthers = entity.extras.find("parent") != nullptr;

    for (const Member& extra : entity.extras.members()) {
        checkExtra(node, extra, out);
    }
    out.insert(out.end(), recipe.problems.begin(), recipe.problems.end());
    for (const Member& component : entity.components.members()) {
        dependsOnOthers |= checkComponent(component, recipe, out);
    }

    for (Diagnostic& diagnostic : std::span(out).subspan(first)) {
        diagnostic.entity = entity.id;
        diagnostic.entityName = entity.name;
    }
    return dependsOnOthers;
}

void SceneChecker::checkExtra(Scene::Node node, const Member& extra, Diagnostics& out) const {
    const auto* known = std::ranges::find(kEntityKeys, extra.key, &KnownKey::name);
    if (extra.key == "parent" && extra.value.isText()) {
        out.push_back(checkParent(node, extra.value.text()));
    } else if (extra.key == "policies" && extra.value.isList()) {
        out.push_back(wrongType({extra.key}, "only policy names",
                                *std::ranges::find_if_not(extra.value.items(), &Value::isText)));
    } else if (known != kEntityKeys.end()) {
        out.push_back(wrongType({extra.key}, known->holds, extra.value));
    } else if (extra.key == kFormerIdKey) {
        return;
    } else if (schema_.authored(extra.key) != nullptr) {
        out.push_back(warning({extra.key}, "unknown key", "move it into \"components\""));
    } else {
        NearMiss search(extra.key);
        for (const KnownKey& key : kEntityKeys) {
            search.consider(key.name);
        }
        out.push_back(warning({extra.key}, "unknown key", search.suggestion()));
    }
}

Diagnostic SceneChecker::checkParent(Scene::Node node, std::string_view parent) const {
    const Scene::Node wanted = scene_.nodeOf(parent);
    if (wanted == Tree::kTop) {
        return {.path = {"parent"},
                .message = fmt::format("there is no entity with the id '{}'", parent),
                .fix = suggestId(parent)};
    }
    if (!scene_.tree().isWithin(wanted, node)) {
        return {.path = {"parent"},
                .message = fmt::format("it is not under its parent '{}'", parent),
                .fix = "move it"};
    }

    Names cycle{scene_.at(node).id};
    for (Scene::Node step = wanted; step != node; step = scene_.tree().parent(step)) {
        if (cycle.size() == kLongestCycleShown) {
            cycle.emplace_back("...");
            break;
        }
        cycle.push_back(scene_.at(step).id);
    }
    return {.path = {"parent"},
            .message =
                fmt::format("parents form a cycle: {} -> {}", fmt::join(cycle, " -> "), cycle.front())};
}

bool SceneChecker::checkComponent(const Member& component, const Recipe& recipe, Diagnostics& out) const {
    const auto& [name, fields] = component;
    const ComponentType* type = schema_.components.find(name);
    if (type == nullptr) {
        out.push_back(
            warning(componentPath(name), "unknown component", schema_.components.suggestionFor(name)));
        return false;
    }
    if (type->derived) {
        out.push_back(warning(componentPath(name), "the engine derives this component, so it is not read"));
        return false;
    }
    if (!fields.isObject() && !fields.isNull()) {
        out.push_back(wrongType(componentPath(name), "an object", fields));
        return false;
    }

    // With a broken policy list, this warning would only repeat that error.
    if (!recipe.has(type->id) && recipe.problems.empty() && !fields.members().empty()) {
        out.push_back(warning(componentPath(name),
                              "no policy of this entity uses the component, so it is kept but not spawned",
                              suggestPolicy(schema_, name)));
    }
    return checkFields(*type, fields, out);
}

bool SceneChecker::checkFields(const ComponentType& type, const Value& fields, Diagnostics& out) const {
    bool hasReferences = false;
    for (const auto& [key, value] : fields.members()) {
        const Field* field = type.field(key);
        if (key == kEnabledKey && type.switchable) {
            if (!value.isBool() && !value.isNull()) {
                out.push_back(wrongType(fieldPath(type.name, key), "true or false", value));
            }
        } else if (field == nullptr) {
            out.push_back(warning(fieldPath(type.name, key), "unknown field", suggestField(type, key)));
        } else if (const auto decoded = field->decode(value); !decoded) {
            out.emplace_back(decoded.error()).path = fieldPath(type.name, key);
        } else if (const auto* reference = std::get_if<EntityRef>(&*decoded);
                   reference && !reference->id.empty()) {
            hasReferences = true;
            if (scene_.find(reference->id) == nullptr) {
                out.push_back(warning(fieldPath(type.name, key),
                                      fmt::format("there is no entity with the id '{}'", reference->id),
                                      suggestId(reference->id)));
            }
        }
    }
    return hasReferences;
}

std::string SceneChecker::suggestId(std::string_view wrong) const {
    if (idSearchesLeft_ == 0) {
        return {};
    }
    --idSearchesLeft_;

    NearMiss search(wrong);
    scene_.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (entity.name == wrong) {
            search.accept(entity.id);
        } else {
            search.consider(entity.id);
        }
    });
    return search.suggestion();
}

} // namespace diorama
