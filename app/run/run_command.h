#pragma once

#include "app/host/player.h"

namespace diorama {

struct RunRequest {
    std::string target;
    PlayOptions options;
    /// Files to write; "-" is standard output.
    std::string screenshot;
    std::string dump;
    std::string audio;
    std::string record;

    /// A recording to play.
    std::string replay;

    /// For a game that was started by a double click, where nobody sees standard error.
    bool showsErrorsInWindow = false;
    std::string stats;
    std::optional<std::uint64_t> shuffleSeed;
    std::optional<int> threads;
};

/// Returns the exit status.
int runCommand(const Schema& schema, RunRequest request);

} // namespace diorama
