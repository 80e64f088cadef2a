#pragma once

#include "app/host/player.h"

namespace diorama {

struct RunRequest {
    std::string target;
    PlayOptions options;
    /// Files to write; "-" is standard output.
    std::string screenshot;
    std::string dump;
    std::string stats;
    std::optional<std::uint64_t> shuffleSeed;
    std::optional<int> threads;
};

/// Returns the exit status.
int runCommand(const Schema& schema, RunRequest request);

} // namespace diorama
