#include "editor/panels/inspector/representatives.h"

#include "engine/schema/overloaded.h"
#include "engine/schema/recent_cache.h"
#include <bit>
#include <bitset>
#include <set>

namespace diorama {

namespace {

constexpr std::size_t kFewSelected = 200;

/// What has been seen of one field so far.
class Differences {
public:
    Differences(const Field& field, const void* current) : field_(field), seen_{field.get(current)} {}

    /// Whether the component adds to it.
    bool take(const void* component) {
        if (seen_.size() > kFewSelected || mixedLanes_.all()) {
            return false;
        }

        FieldValue value = field_.get(component);
        const Lanes known = mixedLanes_;
        if (value.index() == seen_.front().index() && addMixedLanes(value)) {
            return mixedLanes_ != known;
        }
        if (std::ranges::find(seen_, value) != seen_.end()) {
            return false;
        }
        seen_.push_back(std::move(value));
        return true;
    }

private:
    using Lanes = std::bitset<4>;

    /// False if it is no vector.
    bool addMixedLanes(const FieldValue& value) {
        const auto compare = [&]<glm::length_t Count>(const glm::vec<Count, float>& vector) {
            const auto& current = std::get<glm::vec<Count, float>>(seen_.front());
            for (glm::length_t lane = 0; lane < 4; ++lane) {
                mixedLanes_[lane] = mixedLanes_[lane] || lane >= Count || vector[lane] != current[lane];
            }
            return true;
        };
        return std::visit(Overloaded{compare, [](const auto&) { return false; }}, value);
    }

    const Field& field_;
    std::vector<FieldValue> seen_;
    Lanes mixedLanes_;
};

/// Adds one entity for each field that any sets, and one for each that any overrides.
void addThoseWithOtherOrigins(const EntitySource& source, const ComponentType& type, Ids& out) {
    // Beyond these it would only show that someone has written a field's default.
    constexpr std::size_t kMostRead = 5000;

    std::set<std::pair<std::string, Origin>> seen;
    const auto take = [&](const std::string& id, const Value& fields, Origin origin) {
        for (const Member& field : fields.members()) {
            if (seen.emplace(field.key, origin).second) {
                out.push_back(id);
            }
        }
    };

    const Ids& ids = source.selection();
    SceneEntity instance;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (isMemberId(ids[i])) {
            if (instance.id != instanceIdOf(ids[i])) {
                instance = source.authored(instanceIdOf(ids[i]));
            }
            take(ids[i], instance.extras[kOverridesKey][memberKeyOf(ids[i])][kComponentsKey][type.name],
                 Origin::Overridden);
        }
        if (i < kMostRead) {
            take(ids[i], source.authored(ids[i]).components[type.name],
                 isMemberId(ids[i]) ? Origin::FromPrefab : Origin::Set);
        }
    }
}

} // namespace

Ids representativesOf(const EntitySource& source, const ComponentType& type) {
    const World& world = source.world();
    const std::span<const Entity> selected = source.selectedEntities();
    const void* current = selected.empty() ? nullptr : world.data(selected.back(), type.id);
    if (selected.size() <= kFewSelected || current == nullptr) {
        return source.selection();
    }

    std::vector<Differences> fields;
    for (const Field& field : type.fields) {
        fields.emplace_back(field, current);
    }

    Ids ids;
    addThoseWithOtherOrigins(source, type, ids);

    RecentCache<const void*, 10> met;
    for (const Entity entity : selected) {
        const void* data = world.data(entity, type.id);
        const auto address = std::bit_cast<std::uintptr_t>(data);
        if (data == nullptr ||
            met.find(address, [&](const void* known) { return known == data; }) != nullptr) {
            continue;
        }

        met.put(address, data);
        if (std::ranges::count_if(fields, [&](Differences& field) { return field.take(data); }) > 0) {
            ids.push_back(world.id(entity));
        }
    }
    ids.push_back(source.current());
    return ids;
}

} // namespace diorama
