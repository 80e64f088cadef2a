#include "engine/history/past.h"

#include "engine/world/snapshot.h"

namespace diorama {

namespace {

Names namesIn(const FieldValue& list) {
    Names names;
    for (const Value& name : std::get<Value>(list).items()) {
        names.emplace_back(name.text());
    }
    return names;
}

/// As a scene would write it.
Value writtenAt(const ComponentType& type, const PartLog& part, FrameNumber frame) {
    if (type.isList()) {
        return std::get<Value>(part.series.front().valueAt(frame));
    }

    std::vector<Member> members{{kEnabledKey, std::get<bool>(part.series.back().valueAt(frame))}};
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        members.push_back(
            {type.fields[index].name, type.fields[index].encode(part.series[index].valueAt(frame))});
    }
    return Value::object(std::move(members));
}

} // namespace

Past::Past(History& history, World& shown)
    : history_(history), shown_(shown), movesMade_(history.moves().size()) {
    history.catchUp();
    const World& present = history.world();
    shown.setScenePath(present.scenePath());
    for (Entity entity = present.firstChild({}); entity; entity = present.next(entity)) {
        bare_.push_back(shown.create(
            {.id = present.id(entity), .parent = shown.find(present.id(present.parent(entity)))}));
    }
}

void Past::show(FrameNumber frame) {
    moveTreeTo(frame);
    for (const Entity entity : std::exchange(bare_, {})) {
        if (shown_.valid(entity)) {
            build(entity, history_.logOf(shown_.id(entity), frame), frame);
        }
    }

    std::vector<KeptStates> states(shown_.systems().size());
    for (const auto& [id, log] : history_.logs()) {
        if (!log.existsAt(frame)) {
            continue;
        }

        const Entity entity = shown_.find(id);
        showLog(entity, log, frame);
        for (const auto& [system, all] : log.states) {
            if (const auto next = std::ranges::upper_bound(all, frame, {}, &EntityLog::State::frame);
                next != all.begin()) {
                states.at(system).emplace_back(entity, (next - 1)->kept);
            }
        }
    }

    shown_.refresh();
    for (std::size_t system = 0; system < states.size(); ++system) {
        shown_.systems()[system]->showStates(states[system]);
    }
}

void Past::moveTreeTo(FrameNumber frame) {
    const std::deque<History::Move>& moves = history_.moves();
    for (; movesMade_ > 0 && moves[movesMade_ - 1].frame > frame; --movesMade_) {
        move(moves[movesMade_ - 1].id, moves[movesMade_ - 1].from);
    }
    for (; movesMade_ < moves.size() && moves[movesMade_].frame <= frame; ++movesMade_) {
        move(moves[movesMade_].id, moves[movesMade_].to);
    }
}

void Past::move(const std::string& id, const std::optional<History::Move::Place>& to) {
    const Entity entity = shown_.find(id);
    if (!to) {
        shown_.destroy(entity);
    } else if (entity) {
        shown_.setParent(entity, shown_.find(to->parent), shown_.find(to->before));
    } else {
        bare_.push_back(
            shown_.create({.id = id, .parent = shown_.find(to->parent), .before = shown_.find(to->before)}));
    }
}

void Past::build(Entity entity, const EntityLog* log, FrameNumber frame) {
    // What the log lacks has never changed, so it is as the present has it.
    const World& present = history_.world();
    SceneEntity form =
        authoredFormOf(present, log != nullptr ? log->entity : present.find(shown_.id(entity)));
    if (log != nullptr) {
        for (const std::unique_ptr<PartLog>& part : log->parts) {
            if (part->component == PartLog::kEntityItself) {
                form.name = std::get<std::string>(part->series[PartLog::kName].valueAt(frame));
                form.active = std::get<bool>(part->series[PartLog::kActive].valueAt(frame));
                form.policies = namesIn(part->series[PartLog::kPolicies].valueAt(frame));
            } else if (const ComponentType& type = shown_.schema().components[part->component];
                       !type.derived) {
                form.components = form.components.with(type.name, writtenAt(type, *part, frame));
            }
        }
    }

    shown_.setName(entity, form.name);
    shown_.setActive(entity, form.active);
    shown_.compose(entity, form.policies, form.components);
}

void Past::showLog(Entity entity, const EntityLog& log, FrameNumber frame) {
    if (const PartLog* own = log.part(PartLog::kEntityItself)) {
        const std::vector<Series>& series = own->series;
        if (std::get<bool>(series[PartLog::kActive].valueAt(frame)) != shown_.active(entity)) {
            shown_.setActive(entity, !shown_.active(entity));
        }
        if (std::get<std::string>(series[PartLog::kName].valueAt(frame)) != shown_.name(entity) ||
            (series[PartLog::kPolicies].count() > 0 &&
             namesIn(series[PartLog::kPolicies].valueAt(frame)) != shown_.recipe(entity).listed)) {
            build(entity, &log, frame);
        }
    }

    // Writing a field may derive data anew, so what scripts have made of that comes last.
    for (const bool isDerived : {false, true}) {
        for (const std::unique_ptr<PartLog>& part : log.parts) {
            if (part->component != PartLog::kEntityItself &&
                shown_.schema().components[part->component].derived == isDerived) {
                showFields(entity, *part, frame);
            }
        }
    }
}

void Past::showFields(Entity entity, const PartLog& part, FrameNumber frame) {
    const ComponentType& type = shown_.schema().components[part.component];
    if (type.isList()) {
        if (part.series.front().count() > 0) {
            shown_.configure(entity, type.id, writtenAt(type, part, frame));
        }
        return;
    }

    for (std::size_t index = 0; index < type.fields.size(); ++index) {
        if (type.derived || part.series[index].count() > 0) {
            shown_.setField(entity, type.id, type.fields[index], part.series[index].valueAt(frame));
        }
    }
    if (const Series& flag = part.series.back(); flag.count() > 0) {
        shown_.setEnabled(entity, type.id, std::get<bool>(flag.valueAt(frame)));
    }
}

} // namespace diorama
