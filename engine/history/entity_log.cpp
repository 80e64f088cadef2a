#include "engine/history/entity_log.h"

#include "engine/world/fields.h"

namespace diorama {

namespace {

Value itemsOf(const World& world, Entity entity, const ComponentType& type) {
    std::vector<Value> items;
    for (const std::shared_ptr<ListItem>& item : world.items(entity, type.id)) {
        std::vector<Member> members = readFields(type, item->data(), true);
        members.insert(members.end(), {{"key", item->key}, {kEnabledKey, item->enabled}});
        items.push_back(Value::object(std::move(members)));
    }
    return Value::list(std::move(items));
}

/// Calls `take` with the index of each series, and its value now.
template <class Take>
void readPart(const World& world, const PartLog& part, bool onlyClocks, Take take) {
    if (part.component == PartLog::kEntityItself) {
        take(PartLog::kActive, world.active(part.entity));
        take(PartLog::kName, world.name(part.entity));
        take(PartLog::kPolicies, Value::texts(world.recipe(part.entity).listed));
        take(PartLog::kParent, world.label(world.parent(part.entity)));
        return;
    }

    const ComponentType& type = world.schema().components[part.component];
    const void* data = world.data(part.entity, part.component);
    if (data != nullptr && type.isList()) {
        take(0, itemsOf(world, part.entity, type));
    } else if (data != nullptr) {
        for (std::size_t index = 0; index < type.fields.size(); ++index) {
            if (!onlyClocks || type.derived || type.fields[index].type == FieldType::Float) {
                take(index, type.fields[index].get(data));
            }
        }
        take(type.fields.size(), world.enabled(part.entity, part.component));
    }
}

} // namespace

PartLog::PartLog(const World& world, Entity owner, ComponentId ofComponent)
    : entity(owner), component(ofComponent) {
    const ComponentType* type = component != kEntityItself ? &world.schema().components[component] : nullptr;
    series.reserve(type != nullptr && !type->isList() ? type->fields.size() + 1 : 1);
    readPart(world, *this, false, [&](std::size_t index, FieldValue value) {
        const bool isVector =
            std::holds_alternative<glm::vec3>(value) && type->fields[index].initial.index() == value.index();
        series.emplace_back(std::move(value), isVector);
    });
}

std::size_t PartLog::compare(const World& world, FrameNumber frame, const SharedCause& by, bool onlyClocks) {
    std::size_t bytes = 0;
    if (world.exists(entity)) {
        readPart(world, *this, onlyClocks, [&](std::size_t index, FieldValue value) {
            bytes += series[index].note(frame, std::move(value), by);
        });
    }
    return bytes;
}

PartLog* EntityLog::part(ComponentId component) const {
    const auto found = std::ranges::find(parts, component, &PartLog::component);
    return found != parts.end() ? found->get() : nullptr;
}

void EntityLog::forgetBefore(FrameNumber frame) {
    for (const std::unique_ptr<PartLog>& each : parts) {
        for (Series& series : each->series) {
            series.forgetBefore(frame);
        }
    }
    for (auto& [system, all] : states) {
        while (all.size() > 1 && all[1].frame <= frame) {
            all.pop_front();
        }
    }
}

std::size_t EntityLog::bytes() const {
    std::size_t sum = sizeof(*this) + recentCauses.size() * sizeof(Cause);
    for (const std::unique_ptr<PartLog>& each : parts) {
        sum += sizeof(PartLog);
        for (const Series& series : each->series) {
            sum += series.bytes();
        }
    }
    for (const auto& [system, all] : states) {
        for (const State& state : all) {
            sum += sizeof(State) + state.kept.bytes;
        }
    }
    return sum;
}

} // namespace diorama
