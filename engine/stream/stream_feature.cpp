#include "engine/stream/stream_feature.h"

#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/stream/background_load.h"
#include "engine/stream/streams.h"
#include "engine/world/needed_system.h"

namespace diorama {

namespace {

double streamProgress(const World& world, Entity entity) {
    return needed<Streams>(world).progressOf(entity);
}

void loadInBackground(World& world, const std::string& scene) {
    needed<BackgroundLoad>(world).begin(scene);
}

std::optional<double> loadProgress(const World& world) {
    return needed<BackgroundLoad>(world).progress();
}

} // namespace

void addStreamFeature(Schema& schema) {
    const FieldCondition whenNear{"when", {"near"}};
    describeComponent<Stream>(schema, "stream",
                              "In a game, the members of this instance exist only while they are wanted. "
                              "While it is disabled, they always are.")
        .field(
            "when", &Stream::when,
            {.help = "When they are wanted: while a camera is near, always, or never. Scripts can change it.",
             .choices = {"near", "always", "never"}})
        .field("distance", &Stream::distance,
               {.help = "They start to load when a camera comes this close to the instance's origin. At half "
                        "of it, the game waits for them.",
                .unit = "m",
                .min = 0,
                .step = 0.5,
                .onlyIf = whenNear})
        .field("margin", &Stream::margin,
               {.help = "They are removed when all cameras are this much further away than that.",
                .unit = "m",
                .min = 0,
                .step = 0.25,
                .onlyIf = whenNear});

    schema.events.add({"onStreamedIn", "The members of this streamed instance have become active."});
    schema.events.add({"onStreamedOut", "The members of this streamed instance are gone."});
    describeFunction(
        schema, "entity:streamProgress", {"entity"},
        "How far the members of a streamed instance have come: 0 without any, and 1 once they are active.",
        streamProgress);
    describeFunction(schema, "world:loadInBackground", {"scene"},
                     "As `world:load`, but the game goes on until the scene and its assets have been read.",
                     loadInBackground);
    describeFunction(schema, "world:loadProgress", {},
                     "From 0 to 1 while a scene loads in the background, and otherwise nil.", loadProgress);

    schema.addStage({"streaming", StageType::Place::Before, "logic"});
    describeSystem<Streams>(schema, "streams", "Builds and removes the members of streamed instances.")
        .step(&Streams::step, {.stage = "streaming"})
        .step(&Streams::announce, {.stage = "update"});
    describeSystem<BackgroundLoad>(schema, "background_load", "Reads the next scene on a worker.")
        .step(&BackgroundLoad::step, {.stage = "streaming"});

    schema.policies.add({.name = "stream",
                         .help = "Is a prefab's instance that loads when the camera comes near.",
                         .requirements = {"spatial"},
                         .components = {"stream"},
                         .systems = {"streams", "background_load"},
                         .defersMembers = true});
}

} // namespace diorama
