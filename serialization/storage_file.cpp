#include "serialization/storage_file.h"

#include "serialization/atomic_file.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"

#include "assets/digest_of_bytes.h"
#include <cstdlib>

namespace diorama {

namespace {

fs::path folderIn(const char* variable) {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing sets the environment.
    const char* folder = std::getenv(variable);
    return folder != nullptr && fs::path(folder).is_absolute() ? folder : fs::path();
}

} // namespace

Result<fs::path> storageFileOf(const Project& project) {
    fs::path data = folderIn("XDG_DATA_HOME");
    if (data.empty() && folderIn("HOME").empty()) {
        return failure("the user has no home folder");
    }
    if (data.empty()) {
        data = folderIn("HOME") / ".local/share";
    }

    // Nothing that a project writes becomes a part of the path.
    const std::string_view id = project.settings["id"].text();
    return data / "diorama/games" /
           fmt::format("{:016x}.json",
                       digestOfBytes(id.empty() ? project.root.string() : fmt::format("id:{}", id)));
}

Result<Value> readStorage(const Project& project) {
    return storageFileOf(project).and_then([](const fs::path& file) -> Result<Value> {
        std::error_code error;
        if (!fs::exists(file, error)) {
            return Value::object({});
        }

        Diagnostics problems;
        const std::optional<SourceMap> source = readSource(file, problems);
        if (const std::optional<Value> all = source ? readJson(*source, problems) : std::nullopt;
            all && all->isObject()) {
            return *all;
        }

        const fs::path aside = fs::path(file) += ".damaged";
        fs::rename(file, aside, error);
        return failure("the storage cannot be read, so it starts empty, and the old one is now '{}': {}",
                       aside.string(), problems.empty() ? "it is no object" : problems.front().message);
    });
}

void useStorageOf(const Project& project, WorldServices& services) {
    if (services.plays && !services.readStorage) {
        const Project identity{.root = project.root, .settings = project.settings};
        services.readStorage = [identity] { return readStorage(identity); };
        services.writeStorage = [identity](const Value& all) { return writeStorage(identity, all); };
    }
}

void usePrivateStorage(const Value& stored, WorldServices& services) {
    services.readStorage = [stored] { return Result<Value>(stored); };
    services.writeStorage = {};
}

Result<void> writeStorage(const Project& project, const Value& all) {
    return storageFileOf(project).and_then([&](const fs::path& file) {
        std::error_code error;
        fs::create_directories(file.parent_path(), error);
        return writeAtomically(file, jsonDocument(all, 1));
    });
}

} // namespace diorama
