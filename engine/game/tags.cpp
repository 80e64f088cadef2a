#include "engine/game/tags.h"

#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"

namespace diorama {

namespace {

bool hasTag(const World& world, Entity entity, const std::string& tag) {
    // The other side of a collision may have just been destroyed.
    const auto* tags = world.get<Tags>(entity);
    return tags != nullptr && std::ranges::count(tags->names, tag) > 0 &&
           (!world.valid(entity) || world.enabled(entity, world.schema().idOf<Tags>()));
}

std::vector<Entity> taggedIn(const World& world, const std::string& tag) {
    const auto* index = world.system<TagIndex>();
    return index != nullptr ? index->tagged(tag) : std::vector<Entity>();
}

void removeTag(World& world, Entity entity, const std::string& tag) {
    world.modify<Tags>(entity, [&](Tags& tags) { std::erase(tags.names, tag); });
}

void addTag(World& world, Entity entity, const std::string& tag) {
    constexpr std::size_t kMostTags = 256;
    if (world.valid(entity) && world.get<Tags>(entity) == nullptr) {
        if (world.system<TagIndex>() == nullptr) {
            throw std::invalid_argument("the project does not allow the policy 'tags'");
        }
        Names policies = world.recipe(entity).listed;
        policies.push_back(world.schema().policies.builtinName("tags"));
        world.compose(entity, policies, {});
    }

    world.modify<Tags>(entity, [&](Tags& tags) {
        if (tags.names.size() >= kMostTags || tag.size() > kMostTags) {
            throw std::invalid_argument(
                fmt::format("an entity has at most {0} tags, of at most {0} bytes", kMostTags));
        }
        if (std::ranges::count(tags.names, tag) == 0) {
            tags.names.push_back(tag);
        }
    });
}

} // namespace

TagIndex::TagIndex(World& world)
    : world_(world), relay_(world, world.schema().idOf<Tags>(),
                            {.live = [this](Entity entity) { live_.put(entity, {}); },
                             .notLive = [this](Entity entity) { live_.remove(entity); }}) {}

std::vector<Entity> TagIndex::tagged(std::string_view tag) const {
    std::vector<Entity> found;
    std::ranges::copy_if(live_.owners(), std::back_inserter(found), [&](Entity entity) {
        return std::ranges::count(world_.get<Tags>(entity)->names, tag) > 0;
    });
    return found;
}

void addTags(Schema& schema) {
    describeComponent<Tags>(schema, "tags", "Tags by which scripts recognise it, such as enemy.")
        .nested("names", &Tags::names, listField(valueField<std::string>()), {.help = "Its tags."});
    describeSystem<TagIndex>(schema, "tags", "Finds entities by their tags.");

    describeFunction(schema, "world:tagged", {"tag"},
                     "The entities whose live tags have that one, in no promised order.", taggedIn);
    describeFunction(schema, "entity:hasTag", {"entity", "tag"}, "False too while its tags are disabled.",
                     hasTag);
    describeFunction(schema, "entity:addTag", {"entity", "tag"}, "It adds the policy `tags` if need be.",
                     addTag);
    describeFunction(schema, "entity:removeTag", {"entity", "tag"}, "It need not have it.", removeTag);
    schema.policies.add({.name = "tags",
                         .help = "Has tags, by which scripts find it.",
                         .components = {"tags"},
                         .systems = {"tags"}});
}

} // namespace diorama
