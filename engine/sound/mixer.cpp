#include "engine/sound/mixer.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

namespace diorama {

namespace {

ALenum formatOf(const SoundFile& sound) {
    return sound.channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16;
}

// A browser's OpenAL cannot mix into memory, and its player never asks for a recording.
#ifdef ALC_SOFT_loopback
/// Without dither, silence is exactly 0.
constexpr std::array kRecordingFormat{ALC_FORMAT_CHANNELS_SOFT,
                                      ALC_STEREO_SOFT,
                                      ALC_FORMAT_TYPE_SOFT,
                                      ALC_FLOAT_SOFT,
                                      ALC_FREQUENCY,
                                      Mixer::kRate,
                                      ALC_HRTF_SOFT,
                                      ALC_FALSE,
                                      0};
#endif

} // namespace

struct Mixer::Handles {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};

    void open(ALCdevice* opened, const ALCint* attributes) {
        device.reset(opened);
        context.reset(opened != nullptr ? alcCreateContext(opened, attributes) : nullptr);
    }
};

std::unique_ptr<Mixer> Mixer::open(SoundOutput output) {
    std::unique_ptr<Mixer> mixer(new Mixer);
    Handles& handles = *(mixer->handles_ = std::make_unique<Handles>());
    if (output == SoundOutput::Speakers) {
        handles.open(alcOpenDevice(nullptr), nullptr);
    }
#ifdef ALC_SOFT_loopback
    if (output == SoundOutput::Recording) {
        handles.open(alcLoopbackOpenDeviceSOFT(nullptr), kRecordingFormat.data());
    }
#endif
    if (!handles.context) {
        return nullptr;
    }

    // Distance is in the gain already.
    mixer->makeCurrent();
    alDistanceModel(AL_NONE);
    return mixer;
}

Mixer::~Mixer() {
    if (handles_->context) {
        makeCurrent();
        for (const auto& [sound, buffer] : buffers_) {
            alDeleteBuffers(1, &buffer);
        }
        alcMakeContextCurrent(nullptr);
    }
}

void Mixer::makeCurrent() const {
    if (alcGetCurrentContext() != handles_->context.get()) {
        alcMakeContextCurrent(handles_->context.get());
    }
}

unsigned Mixer::bufferOf(const std::shared_ptr<const SoundFile>& sound) {
    const auto [known, isNew] = buffers_.try_emplace(sound);
    if (isNew) {
        alGenBuffers(1, &known->second);
        alBufferData(known->second, formatOf(*sound), sound->samples.data(),
                     static_cast<ALsizei>(std::span(sound->samples).size_bytes()), sound->rate);
    }
    return known->second;
}

void Mixer::render(std::span<std::int16_t> samples) const {
    std::array<float, 1024> mixed{};
    for (std::size_t done = 0; done < samples.size();) {
        const std::size_t count = std::min(mixed.size(), samples.size() - done);
#ifdef ALC_SOFT_loopback
        alcRenderSamplesSOFT(handles_->device.get(), mixed.data(), static_cast<ALCsizei>(count / 2));
#endif
        for (const float sample : std::span(mixed).first(count)) {
            samples[done++] = static_cast<std::int16_t>(std::lrint(std::clamp(sample, -1.0f, 1.0f) * 32767));
        }
    }
}

Channel::Channel(Mixer& mixer, std::shared_ptr<const SoundFile> sound, double startSeconds,
                 const Hearing& hearing)
    : mixer_(mixer), sound_(std::move(sound)) {
    mixer_.makeCurrent();
    alGenSources(1, &source_);
    alSourcei(source_, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(source_, AL_MAX_GAIN, 64);
    follow(hearing);

    const auto start = std::min(static_cast<std::int64_t>(startSeconds * sound_->rate), sound_->frames - 1);
    if (sound_->isStreamed()) {
        decoder_.emplace(sound_->bytes).seek(start);
        samples_.resize(static_cast<std::size_t>(sound_->rate / 4) * sound_->channels);
        alGenBuffers(static_cast<ALsizei>(queue_.size()), queue_.data());
        std::ranges::for_each(queue_, [this](unsigned buffer) { fill(buffer); });
    } else {
        alSourcei(source_, AL_BUFFER, static_cast<ALint>(mixer_.bufferOf(sound_)));
        alSourcei(source_, AL_SAMPLE_OFFSET, static_cast<ALint>(start));
    }
    alSourcePlay(source_);
}

Channel::~Channel() {
    mixer_.makeCurrent();
    alDeleteSources(1, &source_);
    if (decoder_) {
        alDeleteBuffers(static_cast<ALsizei>(queue_.size()), queue_.data());
    }
}

void Channel::follow(const Hearing& hearing) {
    mixer_.makeCurrent();
    loops_ = hearing.loops;
    alSourcei(source_, AL_LOOPING, static_cast<ALint>(loops_ && !sound_->isStreamed()));
    alSourcef(source_, AL_GAIN, hearing.gain);
    alSourcef(source_, AL_PITCH, hearing.pitch);

    const glm::vec3 place = hearing.place.value_or(glm::vec3(0));
    alSourcefv(source_, AL_POSITION, &place.x);
    alSourcei(source_, AL_SOURCE_SPATIALIZE_SOFT, static_cast<ALint>(hearing.place.has_value()));
#ifdef AL_SOFT_direct_channels
    alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, static_cast<ALint>(!hearing.place && sound_->channels == 2));
#endif
}

bool Channel::fill(unsigned buffer) {
    std::size_t count = decoder_->read(samples_);
    if (count < samples_.size() && loops_) {
        decoder_->seek(0);
        count += decoder_->read(std::span(samples_).subspan(count));
    }

    if (count > 0) {
        alBufferData(buffer, formatOf(*sound_), samples_.data(),
                     static_cast<ALsizei>(count * sizeof(std::int16_t)), sound_->rate);
        alSourceQueueBuffers(source_, 1, &buffer);
    }
    return count > 0;
}

void Channel::feed() {
    if (!decoder_) {
        return;
    }

    mixer_.makeCurrent();
    ALint spent = 0;
    alGetSourcei(source_, AL_BUFFERS_PROCESSED, &spent);

    bool hasMore = false;
    for (; spent > 0; --spent) {
        unsigned buffer = 0;
        alSourceUnqueueBuffers(source_, 1, &buffer);
        hasMore = fill(buffer) || hasMore;
    }

    // It has run dry during a long frame.
    if (hasMore && !isPlaying()) {
        alSourcePlay(source_);
    }
}

bool Channel::isPlaying() const {
    mixer_.makeCurrent();
    ALint state = AL_STOPPED;
    alGetSourcei(source_, AL_SOURCE_STATE, &state);
    return state == AL_PLAYING;
}

} // namespace diorama
