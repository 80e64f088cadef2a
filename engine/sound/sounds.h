#pragma once

#include "engine/sound/components.h"
#include "engine/sound/mixer.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"

namespace diorama {

/// Plays the live sounds. It keeps each one's time itself, so a game does the same with and without a device.
class Sounds final : public System {
public:
    explicit Sounds(World& world);

    void step();

    std::span<const Entity> live() const { return live_.owners(); }
    Buses& buses() { return buses_; }

    /// From its start. One that is not live begins once it is.
    void play(Entity entity);
    void stop(Entity entity) { own_.erase(entity); }
    bool isPlaying(Entity entity) const;

    /// A sound that belongs to no entity. Without a place, it is flat.
    void playOnce(const LoadedSound& loaded, const Sound& settings, const std::optional<glm::vec3>& place);

    /// Silences all until the next step, for a game that the editor has paused.
    void hold();

    /// Muted sounds run their course unheard.
    void setMuted(bool isMuted) { isMuted_ = isMuted; }

    /// All that has been mixed, if the World records.
    std::span<const std::int16_t> recording() const { return recording_; }

private:
    /// A sound on its way. It has a channel only while it can be heard.
    struct Voice {
        LoadedSound loaded;
        double time = 0;
        std::unique_ptr<Channel> channel;
        float gain = 0;
    };

    struct OneShot {
        Voice voice;
        Sound settings;
        std::optional<glm::vec3> place;
    };

    void takeSource(Entity entity);
    void setLive(Entity entity, bool isLive);
    void forget(Entity entity);
    glm::mat4 listenerPose() const;

    /// False once it has ended.
    bool advance(Voice& voice, const Sound& settings, const std::optional<glm::vec3>& place);
    /// Takes one from a far quieter sound if none is free.
    bool findChannelFor(float gain);
    void record();
    template <class Visit>
    void forEachChannel(Visit visit);

    World& world_;
    const EventType& endEvent_;
    Buses buses_;

    /// Opened when it is first needed. It outlives the channels.
    std::optional<std::unique_ptr<Mixer>> mixer_;

    std::map<Entity, Voice> own_;
    std::vector<OneShot> oneShots_;

    /// The file that each entity had last, so that only another one starts by itself.
    std::map<Entity, std::shared_ptr<const SoundFile>> sources_;

    /// Speakers are a little behind the frames, so what has ended is left to finish.
    std::vector<std::unique_ptr<Channel>> finishing_;

    LiveArray<std::monostate> live_;
    LiveArray<std::monostate> listeners_;
    std::vector<Entity> ended_;
    glm::mat4 toListener_{1};
    std::size_t freeChannels_ = 0;
    /// No channel is quieter, though all may be louder.
    float leastGain_ = 0;
    bool isMuted_ = false;

    double recordedSeconds_ = 0;
    std::vector<std::int16_t> recording_;

    Relay soundRelay_;
    Relay loadedRelay_;
    Relay listenerRelay_;
};

/// What a World has recorded, as a WAV file.
std::string recordingOf(const World& world);

} // namespace diorama
