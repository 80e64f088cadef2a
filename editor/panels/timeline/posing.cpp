#include "editor/panels/timeline/posing.h"

namespace diorama {

namespace {

/// Null if it cannot have a track.
std::shared_ptr<const Field> keyableField(const World& world, Entity timeline, const SetValue& edit) {
    if (edit.path != Path{"active"} &&
        (edit.path.size() < 3 || edit.path[0] != kComponentsKey || edit.path[1] == "timeline")) {
        return nullptr;
    }

    const Result<BoundTrack> track = BoundTrack::bind(world, timeline, {{edit.id}, trackNameOf(edit.path)});
    return track && track->field().type <= FieldType::Entity ? std::make_shared<const Field>(track->field())
                                                             : nullptr;
}

} // namespace

Value trackValueAt(const World& world, Entity timeline, std::size_t track, float time) {
    const std::vector<TimelineTrack>& tracks = world.get<Timeline>(timeline)->tracks;
    const Result<BoundTrack> bound =
        track < tracks.size() ? BoundTrack::bind(world, timeline, tracks[track]) : failure("");
    const std::optional<FieldValue> value = bound ? bound->valueAt(time) : std::nullopt;
    return value ? bound->field().encode(*value) : Value();
}

void Posing::show(EntitySource& source, Entity timeline, float time) {
    const World& world = source.world();
    std::map<std::pair<std::string, std::string>, std::vector<Member>> values;
    for (const auto& [entity, component] : std::exchange(posed_, {})) {
        // With no fields, it goes back to what the scene has.
        values.try_emplace({entity, component});
    }

    for (const TimelineTrack& track : world.get<Timeline>(timeline)->tracks) {
        const Result<BoundTrack> bound = BoundTrack::bind(world, timeline, track);
        if (const std::optional<FieldValue> value = bound ? bound->valueAt(time) : std::nullopt) {
            const std::string component = bound->path().size() > 1 ? bound->path()[1] : "";
            const auto& place = *posed_.emplace(world.id(bound->target()), component).first;
            values[place].push_back({track.field.substr(component.empty() ? 0 : component.size() + 1),
                                     bound->field().encode(*value)});
        }
    }

    source_ = &source;
    for (const auto& [place, fields] : values) {
        source.audition(place.first, place.second, fields);
    }
}

void Posing::end() {
    const QPointer<EntitySource> source = std::exchange(source_, nullptr);
    for (const auto& [entity, component] : std::exchange(posed_, {})) {
        if (source) {
            source->audition(entity, component, {});
        }
    }
}

void recordAsKeys(EntitySource& source, const std::string& timeline, float time, Change& change) {
    const World& world = source.world();
    const Entity owner = world.find(timeline);

    // Such a change makes or moves entities, and its values are no pose.
    const auto setsAValue = [](const Edit& edit) {
        return std::holds_alternative<SetValue>(edit) && pathOf(edit).front() != "policies";
    };
    if (world.get<Timeline>(owner) == nullptr || !change.isChecked || !change.fileOperations.empty() ||
        !std::ranges::all_of(change.edits, setsAValue)) {
        return;
    }

    KeySheet sheet(source, timeline);
    const std::size_t recorded = std::erase_if(change.edits, [&](const Edit& each) {
        const auto& edit = std::get<SetValue>(each);
        const std::shared_ptr<const Field> field = keyableField(world, owner, edit);
        const Value wanted = field ? edit.value.value_or(field->encode(field->initial)) : Value();
        if (!field || !field->decode(wanted)) {
            return false;
        }

        const Value written = source.authored(edit.id).get(edit.path).value_or(field->encode(field->initial));
        std::optional<std::size_t> row = sheet.rowOf(edit.id, trackNameOf(edit.path));
        if (!row) {
            // So that it starts from what it was.
            row = sheet.addTrack(edit.id, trackNameOf(edit.path));
            sheet.setKey(*row, 0, written);
        }
        sheet.setKey(*row, time, wanted);
        return true;
    });

    if (recorded > 0) {
        std::ranges::move(sheet.edits(), std::back_inserter(change.edits));
        change.label = QObject::tr("Record Keys");
    }
}

} // namespace diorama
