#include "serialization/new_project.h"

#include "engine/scene/random_ids.h"
#include "serialization/atomic_file.h"
#include "serialization/installation.h"
#include "serialization/json/json_writer.h"
#include "serialization/migrations.h"
#include "serialization/project.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"

#include "starter.test.lua.h"

namespace diorama {
namespace {

constexpr const char* kStarterScene = "main.scene.json";

struct Start {
    Value settings;

    /// By project path. Those of the first kind must be new, and the others give way to what is there.
    std::map<std::string, std::string> files;
    std::map<std::string, std::string> extras{{".gitignore", "/export/\n"}};
};

Start emptyStart(const Schema& schema) {
    RandomIds ids;
    Start start{Value::object({{"diorama", kFormatVersion}, {"id", ""}, {"main", kStarterScene}})};
    start.files[kStarterScene] = writeScene(starterScene([&] { return ids.next(); }), schema);
    start.extras["tests/main.test.lua"] = kStarterTestLua;
    return start;
}

Result<Start> startFromTemplate(std::string_view name) {
    const fs::path original = sharedFolder() / "examples/templates" / name;
    if (std::error_code error; !fs::exists(original / kProjectFileName, error)) {
        return failure("this installation lacks the template '{}'", original.string());
    }

    // Without a name, the game is called after its folder.
    Diagnostics ignored;
    Start start{projectAround(original, ignored).settings.without("name")};
    for (const std::string& path : listFiles(original, SIZE_MAX)) {
        const Result<std::string> bytes = readFile(original / path);
        if (!bytes) {
            return failure("cannot read '{}': {}", (original / path).string(), bytes.error());
        }
        start.files[path] = *bytes;
    }
    start.files.erase(kProjectFileName);
    return start;
}

bool isTaken(const fs::path& file) {
    std::error_code error;
    return fs::exists(fs::symlink_status(file, error));
}

Result<void> writeWithFolders(const fs::path& file, std::string_view bytes) {
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    return error ? failure("cannot create '{}': {}", file.parent_path().string(), error.message())
                 : writeAtomically(file, bytes);
}

Result<void> writeStart(const fs::path& folder, Start start) {
    start.files[kProjectFileName] = jsonDocument(start.settings.with("id", RandomIds().next()), 2);
    for (const auto& [path, bytes] : start.files) {
        if (isTaken(folder / path)) {
            return failure("'{}' exists already", (folder / path).string());
        }
    }

    start.files.merge(start.extras);
    Result<void> written;
    for (const auto& [path, bytes] : start.files) {
        if (written && !isTaken(folder / path)) {
            written = writeWithFolders(folder / path, bytes);
        }
    }
    return written;
}

} // namespace

Result<void> createProject(const fs::path& folder, const Schema& schema, std::string_view templateName) {
    const bool isEmpty = templateName == kProjectTemplates.front().name;
    return (isEmpty ? Result<Start>(emptyStart(schema)) : startFromTemplate(templateName))
        .and_then([&](Start start) { return writeStart(folder, std::move(start)); })
        .and_then([&] { return writeLuaDefinitions(folder, schema); })
        .and_then([&] { return addMergeAttribute(folder); });
}

} // namespace diorama
