#pragma once

#include "engine/sound/sound_file.h"
#include "engine/world/services.h"

#include <glm/glm.hpp>
#include <map>

namespace diorama {

/// An OpenAL device with its context. It is the speakers, or a mix that is rendered on demand.
class Mixer {
public:
    static constexpr int kRate = 48'000;

    /// Null if there is no such device.
    static std::unique_ptr<Mixer> open(SoundOutput output);
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer();

    /// Before anything is done with its channels, since each World has its own.
    void makeCurrent() const;

    /// The buffer with a short sound's samples.
    unsigned bufferOf(const std::shared_ptr<const SoundFile>& sound);

    /// For a recording: mixes the next samples, left and right in turn.
    void render(std::span<std::int16_t> samples) const;

private:
    Mixer() = default;

    struct Handles;
    std::unique_ptr<Handles> handles_;
    std::map<std::shared_ptr<const SoundFile>, unsigned> buffers_;
};

/// How a sound is heard at one moment.
struct Hearing {
    float gain = 1;
    float pitch = 1;
    bool loops = false;

    /// From the listener, in its own axes. Nothing for a flat sound.
    std::optional<glm::vec3> place;
};

/// One sound that a Mixer is playing.
class Channel {
public:
    Channel(Mixer& mixer, std::shared_ptr<const SoundFile> sound, double startSeconds,
            const Hearing& hearing);
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel();

    void follow(const Hearing& hearing);

    /// Gives a stream its next samples. It must be called at least twice a second.
    void feed();

    bool isPlaying() const;

private:
    bool fill(unsigned buffer);

    Mixer& mixer_;
    std::shared_ptr<const SoundFile> sound_;
    unsigned source_ = 0;
    bool loops_ = false;

    std::optional<SoundDecoder> decoder_;
    std::array<unsigned, 8> queue_{};
    std::vector<std::int16_t> samples_;
};

} // namespace diorama
