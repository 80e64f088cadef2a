#pragma once

#include "app/host/player.h"
#include "assets/files.h"

// Each command returns the program's exit status.

namespace diorama {

inline constexpr int kExitFine = 0;
inline constexpr int kExitErrors = 1;
inline constexpr int kExitWrongCall = 2;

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

int runCommand(const Schema& schema, RunRequest request);
int checkCommand(const Schema& schema, const fs::path& target, bool asJson);
int formatCommand(const Schema& schema, const std::vector<std::string>& scenes, bool onlyCheck);
int explainCommand(const Schema& schema, const fs::path& target, const std::string& entity);
int exportCommand(const Schema& schema, const fs::path& target, const fs::path& destination);
int importCommand(const Schema& schema, const fs::path& model, const fs::path& output, bool overwrites);
int diffCommand(const Schema& base, const fs::path& from, const fs::path& to);
int mergeCommand(const Schema& base, const fs::path& ancestor, const fs::path& ours, const fs::path& theirs);

int newCommand(const Schema& schema, const fs::path& folder);
int schemaCommand(const Schema& base, const fs::path& target, bool forLua);

} // namespace diorama
