#pragma once

#include "assets/result.h"
#include "engine/schema/asset_kind.h"

#include <memory>
#include <span>

namespace diorama {

/// A WAV, Ogg or FLAC file with one or two channels.
struct SoundFile {
    int channels = 1;
    int rate = 0;
    std::int64_t frames = 0;

    /// A short one has its samples, and a long one keeps its bytes and is decoded as it plays.
    std::vector<std::int16_t> samples;
    std::string bytes;

    bool isStreamed() const { return samples.empty(); }
    double seconds() const { return static_cast<double>(frames) / rate; }
};

Result<SoundFile> decodeSound(const std::string& bytes);

AssetKind soundAssetKind();

/// Reads a sound's samples from its file's bytes, which must outlive it.
class SoundDecoder {
public:
    explicit SoundDecoder(std::string_view bytes);
    SoundDecoder(const SoundDecoder&) = delete;
    SoundDecoder& operator=(const SoundDecoder&) = delete;
    ~SoundDecoder();

    /// Without any samples or bytes.
    Result<SoundFile> header() const;

    void seek(std::int64_t frame);

    /// Gives how many it has read, which is fewer at the end.
    std::size_t read(std::span<std::int16_t> samples);

private:
    struct Open;
    std::unique_ptr<Open> open_;
};

/// 16 bits, and two channels.
std::string encodeWav(std::span<const std::int16_t> samples, int rate);

} // namespace diorama
