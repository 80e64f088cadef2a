#include "engine/sound/sounds.h"

#include "engine/render/cameras.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"

namespace diorama {

namespace {

/// OpenAL Soft has 256.
constexpr std::size_t kMostChannels = 200;
constexpr std::size_t kMostOneShots = 128;

/// A WAV file cannot hold much more.
constexpr double kLongestRecording = 3 * 3600;

/// It halves with each doubling of the distance, as in the open air, and then fades so that it is gone at its
/// range.
float loudnessAt(float distance, const Sound& sound) {
    const float fade = std::clamp(4 * (1 - distance / sound.range), 0.0f, 1.0f);
    return std::isfinite(distance) ? fade * sound.near / std::max(distance, sound.near) : 0;
}

} // namespace

Sounds::Sounds(World& world)
    : world_(world), endEvent_(*world.schema().events.find("onSoundEnd")),
      buses_(Buses::from(world.services().settings["buses"]).value_or(Buses())),
      soundRelay_(world, world.schema().idOf<Sound>(),
                  {.live = [this](Entity entity) { setLive(entity, true); },
                   .notLive = [this](Entity entity) { setLive(entity, false); },
                   .removed = [this](Entity entity) { forget(entity); }}),
      loadedRelay_(world, world.schema().idOf<LoadedSound>(),
                   {.added = [this](Entity entity) { takeSource(entity); },
                    .changed = [this](Entity entity) { takeSource(entity); },
                    .removed = [this](Entity entity) { forget(entity); }}),
      listenerRelay_(world, world.schema().idOf<Listener>(),
                     {.live = [this](Entity entity) { listeners_.put(entity, {}); },
                      .notLive = [this](Entity entity) { listeners_.remove(entity); }}) {}

void Sounds::takeSource(Entity entity) {
    const LoadedSound& loaded = *world_.get<LoadedSound>(entity);
    const auto voice = own_.find(entity);
    if (voice != own_.end() && voice->second.loaded.file == loaded.file) {
        voice->second.loaded = loaded;
    } else if (loaded.file != std::exchange(sources_[entity], loaded.file) &&
               (voice != own_.end() || world_.get<Sound>(entity)->autoplay)) {
        play(entity);
    }
}

void Sounds::forget(Entity entity) {
    stop(entity);
    sources_.erase(entity);
}

void Sounds::setLive(Entity entity, bool isLive) {
    if (isLive) {
        live_.put(entity, {});
        return;
    }

    live_.remove(entity);
    if (const auto voice = own_.find(entity); voice != own_.end()) {
        voice->second.channel.reset();
    }
}

void Sounds::play(Entity entity) {
    own_.erase(entity);
    if (const auto* loaded = world_.get<LoadedSound>(entity);
        loaded != nullptr && loaded->file && world_.valid(entity)) {
        own_[entity].loaded = *loaded;
    }
}

bool Sounds::isPlaying(Entity entity) const {
    return live_.contains(entity) && own_.contains(entity);
}

void Sounds::playOnce(const LoadedSound& loaded, const Sound& settings,
                      const std::optional<glm::vec3>& place) {
    if (oneShots_.size() == kMostOneShots) {
        oneShots_.erase(oneShots_.begin());
    }
    oneShots_.push_back({{loaded}, settings, place});
}

template <class Visit>
void Sounds::forEachChannel(Visit visit) {
    const auto visitIfAny = [&](std::unique_ptr<Channel>& channel) {
        if (channel) {
            visit(channel);
        }
    };
    for (auto& [entity, voice] : own_) {
        visitIfAny(voice.channel);
    }
    for (OneShot& shot : oneShots_) {
        visitIfAny(shot.voice.channel);
    }
    std::ranges::for_each(finishing_, visitIfAny);
}

void Sounds::hold() {
    finishing_.clear();
    forEachChannel([](std::unique_ptr<Channel>& channel) { channel.reset(); });
}

glm::mat4 Sounds::listenerPose() const {
    if (listeners_.size() > 0) {
        return poseOf(worldMatrixOf(world_, listeners_.owners().back()));
    }

    auto* cameras = world_.system<Cameras>();
    if (cameras == nullptr || cameras->liveCameras().empty()) {
        return glm::mat4(1);
    }
    const std::span<const View> views = cameras->views({1280, 720});
    return views.empty() ? glm::mat4(1) : views.back().pose;
}

void Sounds::step() {
    if (!own_.empty() || !oneShots_.empty()) {
        toListener_ = glm::inverse(listenerPose());
        freeChannels_ = kMostChannels;
        leastGain_ = 0;
        forEachChannel([&](const auto& /*channel*/) { --freeChannels_; });
    }

    for (auto& [entity, voice] : own_) {
        const Sound& sound = *world_.get<Sound>(entity);
        const std::optional place =
            sound.spatial ? std::optional<glm::vec3>(worldMatrixOf(world_, entity)[3]) : std::nullopt;
        if (live_.contains(entity) && !advance(voice, sound, place)) {
            ended_.push_back(entity);
        }
    }
    std::erase_if(oneShots_, [&](OneShot& shot) { return !advance(shot.voice, shot.settings, shot.place); });

    if (world_.services().sound == SoundOutput::Recording) {
        record();
    }
    std::erase_if(finishing_, [](const std::unique_ptr<Channel>& channel) { return !channel->isPlaying(); });

    std::ranges::for_each(ended_, [&](Entity entity) { stop(entity); });
    for (const Entity entity : ended_) {
        if (world_.valid(entity)) {
            world_.emit(entity, endEvent_);
        }
    }
    ended_.clear();
}

bool Sounds::advance(Voice& voice, const Sound& settings, const std::optional<glm::vec3>& place) {
    const Buses::Bus& bus = *voice.loaded.bus;
    const Buses::Bus& master = buses_.master();
    Hearing hearing{settings.volume * bus.volume * (&bus == &master ? 1 : master.volume), settings.pitch,
                    settings.loop};
    if (place) {
        hearing.place = toListener_ * glm::vec4(*place, 1);
        hearing.gain *= loudnessAt(glm::length(*hearing.place), settings);
    }

    const bool isPaused = bus.isPaused || master.isPaused;
    voice.gain = hearing.gain;
    if (isPaused || isMuted_ || hearing.gain == 0) {
        voice.channel.reset();
    } else if (voice.channel) {
        voice.channel->follow(hearing);
        voice.channel->feed();
    } else if (findChannelFor(hearing.gain)) {
        if (!mixer_) {
            mixer_ = Mixer::open(world_.services().sound);
        }
        if (*mixer_) {
            voice.channel = std::make_unique<Channel>(**mixer_, voice.loaded.file, voice.time, hearing);
            --freeChannels_;
        }
    }

    const double length = voice.loaded.file->seconds();
    voice.time += isPaused ? 0 : world_.realFrameSeconds() * settings.pitch;
    if (settings.loop) {
        voice.time = std::fmod(voice.time, length);
    } else if (voice.time >= length - 1e-9 && voice.channel) {
        finishing_.push_back(std::move(voice.channel));
    }
    return settings.loop || voice.time < length - 1e-9;
}

bool Sounds::findChannelFor(float gain) {
    // Sounds of about one volume must not keep taking a channel from each other.
    if (freeChannels_ > 0 || gain <= 2 * leastGain_) {
        return freeChannels_ > 0;
    }

    Voice* quietest = nullptr;
    const auto consider = [&](Voice& voice) {
        quietest = voice.channel && (quietest == nullptr || voice.gain < quietest->gain) ? &voice : quietest;
    };
    for (auto& [entity, voice] : own_) {
        consider(voice);
    }
    std::ranges::for_each(oneShots_, consider, &OneShot::voice);

    leastGain_ = quietest != nullptr ? quietest->gain : gain;
    if (quietest != nullptr && gain > 2 * leastGain_) {
        quietest->channel.reset();
        ++freeChannels_;
    }
    return freeChannels_ > 0;
}

void Sounds::record() {
    // A stream holds two seconds, and may be played at eight times its speed.
    constexpr std::size_t kSamplesBetweenFeeds = Mixer::kRate / 5;

    recordedSeconds_ = std::min(recordedSeconds_ + world_.realFrameSeconds(), kLongestRecording);
    std::size_t done = recording_.size();
    recording_.resize(2 * static_cast<std::size_t>(std::llround(recordedSeconds_ * Mixer::kRate)));

    for (; mixer_ && *mixer_ && done < recording_.size(); done += kSamplesBetweenFeeds) {
        (*mixer_)->render(
            std::span(recording_).subspan(done, std::min(kSamplesBetweenFeeds, recording_.size() - done)));
        forEachChannel([](const std::unique_ptr<Channel>& channel) { channel->feed(); });
    }
}

std::string recordingOf(const World& world) {
    const auto* sounds = world.system<Sounds>();
    return encodeWav(sounds != nullptr ? sounds->recording() : std::span<const std::int16_t>(), Mixer::kRate);
}

} // namespace diorama
