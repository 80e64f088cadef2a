#pragma once

#include "assets/skeleton.h"

namespace diorama {

/// How one property of one node changes in a clip. A Clip has the same, packed for playing.
struct Track {
    enum class Property : std::uint8_t { Position, Rotation, Scale, Weights };

    std::size_t node = 0;
    Property property = Property::Position;
    Interpolation interpolation = Interpolation::Linear;

    /// Ascending, and never empty.
    std::vector<float> times;

    /// A row for each key. A cubic key has three: in-tangents, values and out-tangents.
    std::vector<float> numbers;

    std::size_t rowsPerKey() const { return interpolation == Interpolation::Cubic ? 3 : 1; }

    /// The numbers in a row.
    std::size_t width() const { return numbers.size() / (times.size() * rowsPerKey()); }
};

/// The places in a pose that a track writes to.
std::vector<std::uint32_t> slotsOf(std::size_t joint, Track::Property property, const Skeleton& skeleton);

/// Each track must be as wide as its slots are many.
Clip packClip(std::string name, std::vector<Track> tracks, const Skeleton& skeleton);

std::vector<Track> unpackClip(const Clip& clip, const Skeleton& skeleton);

} // namespace diorama
