#include "engine/sound/sound_feature.h"

#include "assets/asset_cache.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/schema/near_miss.h"
#include "engine/sound/sounds.h"
#include "engine/world/needed_system.h"

namespace diorama {

namespace {

InitResult<LoadedSound> load(const Sound& sound, const World& world) {
    const Result<Buses::Bus*> bus = needed<Sounds>(world).buses().find(sound.bus);
    if (!bus) {
        return faultIn("sound", "bus", bus.error());
    }
    if (sound.source.empty()) {
        return LoadedSound{nullptr, *bus};
    }

    const auto file = world.assets().load<decodeSound>(sound.source);
    return file ? InitResult<LoadedSound>(LoadedSound{*file, *bus})
                : faultIn("sound", "source", file.error());
}

void loadSound(const InitCall& call) {
    detail::deliver(load(*static_cast<const Sound*>(call.inputs[0]), call.world), call);
}

/// The options are fields of the component, and `at`.
void playOnce(World& world, const std::string& path, const std::optional<Value>& options) {
    const ComponentType& type = world.schema().components[world.schema().idOf<Sound>()];
    const Field at{{}, "at", FieldType::Vec3};
    const Names known{"at", "volume", "pitch", "bus", "near", "range"};

    Sound sound{.source = path};
    std::optional<glm::vec3> place;
    const Value given = options.value_or(Value());
    for (const auto& [name, value] : given.members()) {
        if (std::ranges::count(known, name) == 0) {
            throw std::invalid_argument(
                fmt::format("unknown option '{}'{}", name, thenSuggest(didYouMean(name, known))));
        }

        const auto decoded = (name == "at" ? at : *type.field(name)).decode(value);
        if (!decoded) {
            throw std::invalid_argument(fmt::format("{}: {}", name, decoded.error().explanation()));
        }
        if (name == "at") {
            place = std::get<glm::vec3>(*decoded);
        } else {
            type.field(name)->set(&sound, *decoded);
        }
    }

    const InitResult<LoadedSound> loaded = load(sound, world);
    if (!loaded || !loaded->file) {
        throw std::invalid_argument(loaded ? "the path is empty" : loaded.error().message);
    }
    needed<Sounds>(world).playOnce(*loaded, sound, place);
}

Buses::Bus& busOf(const World& world, const std::string& name) {
    const Result<Buses::Bus*> bus = needed<Sounds>(world).buses().find(name);
    return bus ? **bus : throw std::invalid_argument(bus.error());
}

void setBusVolume(World& world, const std::string& bus, double volume) {
    busOf(world, bus).volume = static_cast<float>(std::clamp(volume, 0.0, kLoudest));
}

double busVolume(const World& world, const std::string& bus) {
    return Value(busOf(world, bus).volume).number();
}

void setBusPaused(World& world, const std::string& bus, bool isPaused) {
    busOf(world, bus).isPaused = isPaused;
}

Sounds& soundsFor(const World& world, Entity entity) {
    if (world.valid(entity) && world.get<Sound>(entity) == nullptr) {
        throw std::invalid_argument(
            fmt::format("'{}' has no sound; add the policy 'sound'", world.label(entity)));
    }
    return needed<Sounds>(world);
}

void playSound(World& world, Entity entity) {
    soundsFor(world, entity).play(entity);
}

void stopSound(World& world, Entity entity) {
    soundsFor(world, entity).stop(entity);
}

bool isSoundPlaying(const World& world, Entity entity) {
    return soundsFor(world, entity).isPlaying(entity);
}

} // namespace

void addSoundFeature(Schema& schema) {
    schema.addStage({"sound", StageType::Place::After, "transforms"});

    const FieldCondition whenPlaced{"spatial", {true}};
    describeComponent<Sound>(schema, "sound", "Plays a sound. While it is not live it pauses.")
        .field("source", &Sound::source,
               {.help = "A WAV, Ogg or FLAC file.", .asset = schema.assetKinds.add(soundAssetKind())})
        .field("volume", &Sound::volume,
               {.help = "At 1, it is as loud as the file.", .min = 0, .max = kLoudest})
        .field("pitch", &Sound::pitch,
               {.help = "2 is twice as fast, and an octave higher.", .min = 0.05, .max = 8})
        .field("loop", &Sound::loop, {.help = "It starts again at its end, without a gap."})
        .field("autoplay", &Sound::autoplay,
               {.help = "Whether it starts by itself. If not, a script calls playSound."})
        .field("bus", &Sound::bus,
               {.help = "The group whose volume it follows.",
                .options = [](const World& world,
                              Entity /*entity*/) { return needed<Sounds>(world).buses().names(); }})
        .field("spatial", &Sound::spatial,
               {.help = "It comes from where the entity is. Turn it off for music."})
        .field("near", &Sound::near,
               {.help = "Within this distance it has its full volume.",
                .unit = "m",
                .min = 0.01,
                .onlyIf = whenPlaced})
        .field("range", &Sound::range,
               {.help = "From this distance on it is silent.",
                .unit = "m",
                .min = 0.01,
                .step = 0.1,
                .onlyIf = whenPlaced});
    describeComponent<Listener>(schema, "listener", "Sounds are heard from here, and not from the camera.");

    describeDerived<LoadedSound>(schema, "sound_file");
    schema.addTransform({.name = "load_sound",
                         .help = "Loads the sound, and finds its bus.",
                         .inputs = {schema.idOf<Sound>()},
                         .outputs = {schema.idOf<LoadedSound>()},
                         .run = loadSound,
                         .inputFields = {{schema.idOf<Sound>(), "source"}, {schema.idOf<Sound>(), "bus"}}});

    schema.events.add({"onSoundEnd", "When its sound has played to its end."});
    describeSystem<Sounds>(schema, "sounds", "Plays the live sounds.")
        .step(&Sounds::step, {.stage = "sound"});

    describeFunction(schema, "audio.play", {"path", "options"},
                     "Plays a sound once. The options are `volume`, `pitch` and `bus`, and for a placed one "
                     "`at`, `near` and `range`.",
                     playOnce);
    describeFunction(schema, "audio.setVolume", {"bus", "volume"},
                     "From 0 to 4. The bus `master` scales all others.", setBusVolume);
    describeFunction(schema, "audio.volume", {"bus"}, "Its volume.", busVolume);
    describeFunction(schema, "audio.setPaused", {"bus", "paused"},
                     "Holds its sounds where they are, or lets them go on.", setBusPaused);
    describeFunction(schema, "entity:playSound", {"entity"}, "Plays its sound from the start.", playSound);
    describeFunction(schema, "entity:stopSound", {"entity"}, "Ends its sound, without onSoundEnd.",
                     stopSound);
    describeFunction(schema, "entity:isSoundPlaying", {"entity"},
                     "Whether its sound is live, and has begun and not ended.", isSoundPlaying);

    schema.policies.add({.name = "sound",
                         .help = "Plays a sound or music.",
                         .requirements = {"spatial"},
                         .components = {"sound"},
                         .transforms = {"load_sound"},
                         .systems = {"sounds"}});
    schema.policies.add({.name = "listener",
                         .help = "Hears the sounds, in place of the camera.",
                         .requirements = {"spatial"},
                         .components = {"listener"},
                         .systems = {"sounds"}});
}

} // namespace diorama
