#include "engine/sound/sound_file.h"

#include "assets/asset_cache.h"
#include "engine/world/world.h"
#include <sndfile.h>

namespace diorama {

namespace {

constexpr double kLongestUnstreamed = 10;
constexpr int kHighestRate = 384'000;

} // namespace

/// A file in memory, as libsndfile reads and writes one.
struct MemoryFile {
    std::string_view bytes;
    std::string* written = nullptr;
    sf_count_t offset = 0;

    static MemoryFile& of(void* file) { return *static_cast<MemoryFile*>(file); }

    static sf_count_t seek(sf_count_t offset, int whence, void* data) {
        MemoryFile& file = of(data);
        const sf_count_t start = whence == SEEK_CUR ? file.offset : std::ssize(file.bytes);
        return file.offset = std::clamp<sf_count_t>(offset + (whence == SEEK_SET ? 0 : start), 0,
                                                    std::ssize(file.bytes));
    }

    static sf_count_t read(void* out, sf_count_t count, void* data) {
        MemoryFile& file = of(data);
        const auto copied = static_cast<sf_count_t>(file.bytes.copy(
            static_cast<char*>(out), static_cast<std::size_t>(count), static_cast<std::size_t>(file.offset)));
        file.offset += copied;
        return copied;
    }

    static sf_count_t write(const void* in, sf_count_t count, void* data) {
        MemoryFile& file = of(data);
        const std::string_view part(static_cast<const char*>(in), static_cast<std::size_t>(count));
        file.bytes = file.written->replace(static_cast<std::size_t>(file.offset), part.size(), part);
        file.offset += count;
        return count;
    }

    std::unique_ptr<SNDFILE, decltype(&sf_close)> open(int mode, SF_INFO& info) {
        SF_VIRTUAL_IO calls{[](void* file) -> sf_count_t { return std::ssize(of(file).bytes); }, seek, read,
                            write, [](void* file) { return of(file).offset; }};
        return {sf_open_virtual(&calls, mode, &info, this), sf_close};
    }
};

struct SoundDecoder::Open {
    MemoryFile memory;
    SF_INFO info{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> file = memory.open(SFM_READ, info);
};

SoundDecoder::SoundDecoder(std::string_view bytes) : open_(new Open{{bytes}}) {}

SoundDecoder::~SoundDecoder() = default;

Result<SoundFile> SoundDecoder::header() const {
    const SF_INFO& info = open_->info;
    if (!open_->file || info.frames == SF_COUNT_MAX) {
        return failure("it is damaged, or is no WAV, Ogg or FLAC sound");
    }
    if (info.channels > 2) {
        return failure("it has {} channels; save it as mono or stereo", info.channels);
    }
    if (info.samplerate < 1000 || info.samplerate > kHighestRate) {
        return failure("its rate is {} Hz, and must be from 1000 to {}", info.samplerate, kHighestRate);
    }
    return info.frames > 0 ? Result<SoundFile>(SoundFile{info.channels, info.samplerate, info.frames})
                           : failure("it has no samples");
}

void SoundDecoder::seek(std::int64_t frame) {
    sf_seek(open_->file.get(), frame, SEEK_SET);
}

std::size_t SoundDecoder::read(std::span<std::int16_t> samples) {
    // As floats, since libsndfile's own conversion wraps a loud Ogg round and silences a float WAV.
    std::array<float, 2048> floats{};
    std::size_t done = 0;
    for (sf_count_t count = 1; count > 0 && done < samples.size();) {
        count = sf_read_float(open_->file.get(), floats.data(),
                              static_cast<sf_count_t>(std::min(floats.size(), samples.size() - done)));
        for (const float sample : std::span(floats).first(static_cast<std::size_t>(count))) {
            samples[done++] =
                std::isnan(sample)
                    ? std::int16_t{0}
                    : static_cast<std::int16_t>(std::clamp(sample * 32768, -32768.0f, 32767.0f));
        }
    }
    return done;
}

Result<SoundFile> decodeSound(const std::string& bytes) {
    SoundDecoder decoder(bytes);
    Result<SoundFile> sound = decoder.header();
    if (!sound) {
        return sound;
    }
    if (sound->seconds() > kLongestUnstreamed) {
        sound->bytes = bytes;
        return sound;
    }

    sound->samples.resize(static_cast<std::size_t>(sound->frames * sound->channels));
    if (const std::size_t count = decoder.read(sound->samples); count < sound->samples.size()) {
        return failure("it is damaged: it ends after {:.2f} of its {:.2f} seconds",
                       static_cast<double>(count) / sound->channels / sound->rate, sound->seconds());
    }
    return sound;
}

AssetKind soundAssetKind() {
    return {.name = "sound",
            .folder = "sounds",
            .extensions = {".wav", ".ogg", ".flac"},
            .preload = [](const World& world, std::string_view path) {
                return world.assets().load<decodeSound>(path).value_or(nullptr);
            }};
}

std::string encodeWav(std::span<const std::int16_t> samples, int rate) {
    std::string bytes;
    MemoryFile memory{.written = &bytes};
    SF_INFO info{.samplerate = rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    sf_write_short(memory.open(SFM_WRITE, info).get(), samples.data(), std::ssize(samples));
    return bytes;
}

} // namespace diorama
