#include "engine/timeline/timeline_feature.h"

#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/timeline/timelines.h"

namespace diorama {

namespace {

void noteTracks(const InitCall& /*call*/) {}

void playTimeline(World& world, Entity entity, std::optional<double> speed) {
    if (world.valid(entity) && world.get<Timeline>(entity) == nullptr) {
        throw std::invalid_argument(
            fmt::format("'{}' has no timeline; add the policy 'timeline'", world.label(entity)));
    }
    if (auto* timelines = world.system<Timelines>()) {
        timelines->play(entity, speed ? std::optional(static_cast<float>(std::clamp(*speed, -1000.0, 1000.0)))
                                      : std::nullopt);
    }
}

FieldTraits inSeconds(const char* help) {
    return {.help = help, .unit = "s", .min = 0, .max = 1e6};
}

FieldShape<TimelineTrack> trackField() {
    const FieldShape<Value> anyValue{{{}, {}, FieldType::Table, Value()},
                                     [](const Value& value) { return FieldValue(value); },
                                     [](const FieldValue& value) { return std::get<Value>(value); }};
    const auto key = recordField<TimelineKey>([&](FieldsBuilder<TimelineKey> members) {
        members.field("time", &TimelineKey::time, inSeconds("When the field has this value."))
            .nested(
                "value", &TimelineKey::value, anyValue,
                {.help = "The value, as a scene would write it for that field.", .takesPlainValues = true})
            .field("ease", &TimelineKey::ease,
                   {.help = "How the value eases towards the next key.",
                    .choices = {kEaseNames.begin(), kEaseNames.end()}});
    });

    return recordField<TimelineTrack>([&](FieldsBuilder<TimelineTrack> members) {
        members
            .field("target", &TimelineTrack::target,
                   {.help = "The entity to change. Without one, it is this entity."})
            .field(
                "field", &TimelineTrack::field,
                {.help = "Such as transform.position, light.enabled, active or script.0.properties.speed."})
            .field(
                "spin", &TimelineTrack::spin,
                {.help = "A rotation goes through all the degrees between its keys, and not the short way."})
            .nested("keys", &TimelineTrack::keys, listField(key), {.help = "The keys, in any order."});
    });
}

} // namespace

void addTimelineFeature(Schema& schema) {
    schema.addStage({"timelines", StageType::Place::After, "update"});

    const auto event = recordField<TimelineEvent>([](FieldsBuilder<TimelineEvent> members) {
        members.field("time", &TimelineEvent::time, inSeconds("When the event happens."))
            .field("name", &TimelineEvent::name, {.help = "The name that onTimelineEvent gets."});
    });
    describeComponent<Timeline>(schema, "timeline", "Changes fields of any entities over time.")
        .field("playing", &Timeline::playing,
               {.help = "Whether its time advances. If not, it stays at its time, which a script may set."})
        .field("time", &Timeline::time, inSeconds("The current time."))
        .field("speed", &Timeline::speed, {.help = "Below 0, it goes backwards.", .min = -1000, .max = 1000})
        .field("loop", &Timeline::loop, {.help = "It starts again at its end."})
        .field("length", &Timeline::length,
               {.help = "The time at which it ends.",
                .unit = "s",
                .min = 0,
                .max = 1e6,
                .whenUnset = "its last key or event",
                .usual = 1})
        .field("trigger", &Timeline::trigger,
               {.help = "With a trigger, it plays forwards while a body, a character or an agent is inside, "
                        "and otherwise back to its start."})
        .field("real_time", &Timeline::realTime, {.help = "It ignores the time scale, as a pause menu must."})
        .nested("tracks", &Timeline::tracks, listField(trackField()),
                {.help = "Each track changes one field."})
        .nested("events", &Timeline::events, listField(event),
                {.help = "Moments at which its scripts get onTimelineEvent."});

    describeDerived<TimelineTracks>(schema, "timeline_tracks");
    schema.addTransform({.name = "note_tracks",
                         .help = "Has the tracks read again when they change.",
                         .inputs = {schema.idOf<Timeline>()},
                         .outputs = {schema.idOf<TimelineTracks>()},
                         .run = noteTracks,
                         .inputFields = {{schema.idOf<Timeline>(), "tracks"}}});

    schema.events.add(
        {"onTimelineEvent", "When its timeline passes one of its events.", {{"name", DatumType::Text}}});
    schema.events.add({"onTimelineEnd", "When its timeline comes to either end and stays there."});
    describeSystem<Timelines>(schema, "timelines", "Plays the live timelines.")
        .step(&Timelines::step, {.stage = "timelines"});
    describeFunction(schema, "entity:playTimeline", {"entity", "speed"},
                     "Plays its timeline, again if it has ended. With a speed, it goes on from where it is, "
                     "and below 0 backwards.",
                     playTimeline);

    schema.policies.add({.name = "timeline",
                         .help = "Animates fields with keys, such as a door's rotation.",
                         .components = {"timeline"},
                         .transforms = {"note_tracks"},
                         .systems = {"timelines"}});
}

} // namespace diorama
