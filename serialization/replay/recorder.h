#pragma once

#include "engine/world/world.h"
#include "serialization/project.h"
#include "serialization/replay/recording.h"
#include <fstream>

namespace diorama {

/// Notes what comes into a game from outside.
class Recorder {
public:
    /// Has the services go through it, so it must outlive the World that gets them.
    Recorder(const Project& project, const std::string& scene, std::optional<std::uint64_t> shuffleSeed,
             WorldServices& services);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// Call it before the game loads. Each line then reaches the file at once, so that a crash loses none.
    Result<void> writeTo(const fs::path& file);

    void noteEdits(const Edits& edits) { edits_.push_back(edits); }
    void beginFrame(const World& world, double seconds);

    /// Also after loading.
    void endFrame(const World& world);

    /// Says why, if not all could be written.
    Result<void> finish(const World& world);

    const Recording& recording() const { return recording_; }

private:
    void write(std::vector<Member> line);
    void noteFile(const std::string& path);
    void noteDigest(const World& world);

    Project project_;
    Recording recording_;
    std::vector<Edits> edits_;
    std::optional<std::uint64_t> filesRevision_;

    fs::path path_;
    std::ofstream file_;
};

} // namespace diorama
