#pragma once

#include "assets/files.h"
#include "engine/scene/edit.h"
#include "engine/schema/diagnostic.h"
#include <map>

namespace diorama {

/// All that came into a game from outside, from which it can be played again.
struct Recording {
    struct Frame {
        double seconds = 0;
        /// What the systems had from the host as it began.
        Value input;
        /// What scripts read from clocks, in order.
        std::vector<double> clocks;
        /// Of the World as it ended. In a large one, only some frames have it.
        std::string digest;
        /// What was done by hand in the editor before it. No file has these.
        std::vector<Edits> edits;
    };

    /// The project's id, or empty.
    std::string game;
    /// The project path of the scene that it begins with.
    std::string scene;
    std::optional<std::uint64_t> shuffleSeed;
    Value storage;

    /// The digest of each script, scene and data file that the game has read, by its path.
    std::map<std::string, std::string> files;

    /// The first stands for the loading.
    std::vector<Frame> frames{1};

    std::size_t lastFrame() const { return frames.size() - 1; }
};

inline constexpr int kRecordingVersion = 1;
inline constexpr const char* kRecordingKey = "diorama_recording";

/// A last line that a crash has cut short is left out.
std::optional<Recording> readRecording(const fs::path& file, Diagnostics& diagnostics);

} // namespace diorama
