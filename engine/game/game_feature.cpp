#include "engine/game/game_feature.h"

#include "engine/game/storage.h"
#include "engine/game/tags.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "engine/world/needed_system.h"

namespace diorama {

namespace {

struct Persistent {};

class Survivors final : public System {
public:
    explicit Survivors(World& world)
        : world_(world), relay_(world, world.schema().idOf<Persistent>(),
                                {.added = [this](Entity entity) { entities_.insert(entity); },
                                 .removed = [this](Entity entity) { entities_.erase(entity); }}) {}

    /// An inactive one survives too, since a hidden menu is still needed.
    void liftSurvivors(std::vector<Entity>& out) override {
        std::set<Entity> survivors;
        for (const Entity entity : entities_) {
            // A member cannot do without its instance.
            const Entity instance = world_.find(instanceIdOf(world_.id(entity)));
            if (world_.enabled(entity, world_.schema().idOf<Persistent>())) {
                survivors.insert(instance ? instance : entity);
            }
        }

        for (const Entity survivor : survivors) {
            const auto carriesIt = [&](Entity other) {
                return other != survivor && world_.isWithin(survivor, other);
            };
            if (world_.parent(survivor) && std::ranges::none_of(survivors, carriesIt)) {
                const Transform place = Transform::fromMatrix(worldMatrixOf(world_, survivor));
                world_.setParent(survivor, {});
                world_.modify<Transform>(survivor, [&](Transform& transform) { transform = place; });
            }
            out.push_back(survivor);
        }
    }

private:
    World& world_;
    std::set<Entity> entities_;
    Relay relay_;
};

void quitGame(World& world, std::optional<double> status) {
    if (status && (*status < 0 || *status > 255 || *status != std::floor(*status))) {
        throw std::invalid_argument("status: expected a whole number from 0 to 255");
    }
    world.quit(static_cast<int>(status.value_or(0)));
}

/// Lua's empty tables come as null, and must be tables again when they are read.
Value storable(const Value& value) {
    if (value.isNumber() && !std::isfinite(value.number())) {
        throw std::invalid_argument("an infinite number or NaN cannot be stored");
    }

    std::vector<Value> items;
    std::ranges::transform(value.items(), std::back_inserter(items), storable);
    std::vector<Member> members;
    for (const auto& [key, member] : value.members()) {
        members.push_back({key, storable(member)});
    }
    if (value.isObject()) {
        return Value::object(std::move(members));
    }
    return value.isList() || value.isNull() ? Value::list(std::move(items)) : value;
}

std::optional<Value> getStored(World& world, const std::string& key, const std::optional<Value>& otherwise) {
    Value value = needed<Storage>(world).get(key);
    if (value.isNull()) {
        return otherwise && !otherwise->isNumber() ? storable(*otherwise) : otherwise;
    }
    return value;
}

void setStored(World& world, const std::string& key, const std::optional<Value>& value) {
    needed<Storage>(world).set(key, value ? storable(*value) : Value());
}

} // namespace

void addGameFeature(Schema& schema) {
    describeFunction(schema, "world:quit", {"status"},
                     "Ends the game, or play mode, after this frame. The program exits with that status.",
                     quitGame);

    describeSystem<Storage>(schema, "storage", "Keeps values between runs of the game.");
    describeFunction(schema, "storage.get", {"key", "default"},
                     "What the game has stored, also in an earlier run, or else the default.", getStored);
    describeFunction(schema, "storage.set", {"key", "value"},
                     "Saves a plain value or a table at once. Nil removes it.", setStored);

    describeComponent<Persistent>(schema, "persistent",
                                  "While it is enabled, world:load keeps the entity and all below it.");
    describeSystem<Survivors>(schema, "survivors", "Knows what outlasts a scene.");
    schema.policies.add({.name = "persistent",
                         .help = "Stays when another scene is loaded.",
                         .components = {"persistent"},
                         .systems = {"survivors"}});

    addTags(schema);
}

} // namespace diorama
