#include "engine/physics/contacts.h"

namespace diorama {
namespace {

constexpr std::array kContactKinds{"onCollision", "onTrigger"};
constexpr std::array kContactPhases{"Enter", "Stay", "Exit"};

} // namespace

Contacts::Contacts(World& world) : world_(world) {
    for (std::size_t kind = 0; kind < kContactKinds.size(); ++kind) {
        for (std::size_t phase = 0; phase < kContactPhases.size(); ++phase) {
            events_.at(kind).at(phase) =
                world.schema().events.find(std::string(kContactKinds.at(kind)) + kContactPhases.at(phase));
        }
    }
}

void Contacts::update(std::span<const Touch> touches, const std::function<bool(Entity)>& isSolid) {
    ++step_;
    for (const Touch& touch : touches) {
        for (const auto& [key, sign] : {std::pair(Key(touch.first, touch.second, touch.isTrigger), 1.0f),
                                        {Key(touch.second, touch.first, touch.isTrigger), -1.0f}}) {
            if (isSolid(touch.first) && isSolid(touch.second)) {
                Side& side = sides_[key];
                const double time = side.lastStep == step_ ? std::min(side.time, touch.time) : touch.time;
                side = {step_, side.hasEntered, touch.point, touch.normal * sign, time};
            }
        }
    }

    // What is new comes in the order in which it happened, so a bullet meets a wall before what is behind
    // that.
    due_.clear();
    for (const auto& [key, side] : sides_) {
        due_.emplace_back(side.hasEntered ? 0 : side.time, key);
    }
    if (!std::ranges::is_sorted(due_)) {
        std::ranges::sort(due_);
    }

    for (const auto& [time, key] : due_) {
        const auto found = sides_.find(key);
        if (found == sides_.end() || found->second.lastStep != step_) {
            end(key);
            continue;
        }

        const auto& [self, other, isTrigger] = key;
        Side& side = found->second;
        const std::array<Datum, 3> arguments{other, side.point, side.normal};
        const EventType& event =
            *events_.at(isTrigger ? 1 : 0)[std::exchange(side.hasEntered, true) ? kStay : kEnter];
        world_.emit(self, event, std::span(arguments).first(event.parameters.size()));
    }
}

void Contacts::endAll(Entity entity) {
    // Both sides are forgotten before either is told, so that a callback finds nothing half done.
    std::vector<Key> entered;
    for (auto side = sides_.lower_bound({entity, {}, false});
         side != sides_.end() && std::get<0>(side->first) == entity;
         side = sides_.lower_bound({entity, {}, false})) {
        const Key own = side->first;
        for (const Key& key : {own, Key(std::get<1>(own), entity, std::get<2>(own))}) {
            if (const auto forgotten = sides_.extract(key); forgotten && forgotten.mapped().hasEntered) {
                entered.push_back(key);
            }
        }
    }

    for (const Key& key : entered) {
        emitExit(key);
    }
}

void Contacts::end(Key key) {
    if (const auto forgotten = sides_.extract(key); forgotten && forgotten.mapped().hasEntered) {
        emitExit(key);
    }
}

void Contacts::emitExit(const Key& key) {
    const auto& [self, other, isTrigger] = key;
    world_.emit(self, *events_.at(isTrigger ? 1 : 0)[kExit], std::array<Datum, 1>{other});
}

void addContactEvents(Schema& schema) {
    const Parameter other{"other", DatumType::Entity};
    const std::vector<Parameter> detailed{other, {"point", DatumType::Vector}, {"normal", DatumType::Vector}};

    schema.events.add({"onCollisionEnter",
                       "When its collider begins to touch another. The normal points away from that.",
                       detailed});
    schema.events.add({"onCollisionStay", "In each later physics step in which they touch.", detailed});
    schema.events.add(
        {"onCollisionExit", "When they part, or either is switched off or destroyed.", {other}});
    schema.events.add(
        {"onTriggerEnter", "When its collider begins to overlap another, and either is a trigger.", {other}});
    schema.events.add({"onTriggerStay", "In each later physics step in which they overlap.", {other}});
    schema.events.add({"onTriggerExit", "When they part, or either is switched off or destroyed.", {other}});
}

} // namespace diorama
