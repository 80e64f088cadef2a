#pragma once

#include "app/run/output.h"
#include "assets/files.h"
#include "assets/importable.h"
#include "engine/schema/schema.h"
#include "serialization/installation.h"
#include "serialization/project.h"
#include "serialization/scripting/game_test.h"

// Each command returns the program's exit status.

namespace diorama {

int checkCommand(const Schema& schema, const fs::path& target, bool asJson);
int formatCommand(const Schema& schema, const std::vector<std::string>& scenes, bool onlyCheck);
int bakeCommand(const Schema& schema, const fs::path& target, bool redoesAll);

/// With frames, it plays so many first, or replays a recording so far.
int explainCommand(const Schema& schema, const fs::path& target, const std::string& entity,
                   std::optional<std::uint64_t> frames, const std::string& replay);

struct TestRequest {
    fs::path target;
    std::string junit;
    /// Only the tests whose file or name contains it.
    std::string only;
    std::uint64_t frameLimit = GameTest::kUsualFrameLimit;
};

int testCommand(const Schema& schema, const TestRequest& request);

/// Without a platform, it adds no player.
int exportCommand(const Schema& schema, const fs::path& target, const fs::path& destination,
                  std::optional<Platform> platform, bool usedOnly);
int exportGltfCommand(const Schema& schema, const fs::path& target, const fs::path& file, bool overwrites);

/// Bakes what is stale, and tells of that on standard error. Says how many live volumes there are.
int bakeAndTell(const Schema& schema, const Target& target, bool redoesAll, Diagnostics& diagnostics);

struct ImportRequest {
    /// A model, or a folder.
    fs::path source;
    fs::path output;
    ImportUnits units;
    bool overwrites = false;
    bool showsProgress = false;
};

int importCommand(const Schema& schema, const ImportRequest& request);
int importFolderCommand(const Schema& schema, const ImportRequest& request);
int diffCommand(const Schema& base, const fs::path& from, const fs::path& to);
/// `path` is where the scene belongs, since git's own files have other names. By default it is `ours`.
int mergeCommand(const Schema& base, const fs::path& ancestor, const fs::path& ours, const fs::path& theirs,
                 const fs::path& path);
int mergeMarkedCommand(const Schema& base, const fs::path& scene);
int gitSetupCommand(const fs::path& folder);

int newCommand(const Schema& schema, const fs::path& folder, const std::string& templateName);

enum class SchemaForm : unsigned char { Json, Lua, Markdown };

int schemaCommand(const Schema& base, const fs::path& target, SchemaForm form);

} // namespace diorama
