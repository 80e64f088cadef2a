#include "serialization/export.h"

#include "engine/scene/check.h"
#include "serialization/atomic_file.h"
#include "serialization/json/json_writer.h"
#include "serialization/project_files.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

namespace diorama {
namespace {

/// Has a line, "FINGERPRINT PATH", for each file that an export wrote, so that the next one knows its own.
constexpr const char* kManifestName = ".diorama-export";

/// By project path: the file to copy, or the text to write.
using Contents = std::map<std::string, std::variant<fs::path, std::string>>;

constexpr std::size_t kFingerprintLength = 16;

/// The fingerprint is FNV-1a, which is the same in every build.
std::string manifestLine(const std::string& path, std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return fmt::format("{:0{}x} {}", hash, kFingerprintLength, path);
}

bool isAsExported(const fs::path& destination, const std::string& path,
                  const std::set<std::string>& manifest) {
    const Result<std::string> bytes = readFile(destination / path);
    return bytes && manifest.contains(manifestLine(path, *bytes));
}

Result<std::string> bytesOf(const Contents::mapped_type& content) {
    const auto* original = std::get_if<fs::path>(&content);
    if (original == nullptr) {
        return std::get<std::string>(content);
    }
    return readFile(*original).map_error([&](const std::string& reason) {
        return fmt::format("cannot read '{}': {}", original->string(), reason);
    });
}

std::set<std::string> readManifest(const fs::path& destination) {
    std::set<std::string> paths;
    std::istringstream lines(readFile(destination / kManifestName).value_or(""));
    for (std::string line; std::getline(lines, line);) {
        paths.insert(line);
    }
    return paths;
}

Result<void> writeManifest(const fs::path& destination, const std::set<std::string>& paths) {
    return writeAtomically(destination / kManifestName, fmt::format("{}\n", fmt::join(paths, "\n")));
}

/// False if ".." or a symbolic link leads out of the destination.
bool staysInside(const fs::path& destination, const std::string& path) {
    std::error_code error;
    return !pathInProject(destination, fs::weakly_canonical(destination / path, error)).empty() && !error;
}

Result<void> checkRoom(const fs::path& destination, const Contents& contents,
                       const std::set<std::string>& ours) {
    for (const auto& [path, content] : contents) {
        std::error_code error;
        if (!staysInside(destination, path)) {
            return failure("'{}' there is a link that leads out of the folder", path);
        }
        if (fs::exists(destination / path, error) && !isAsExported(destination, path, ours)) {
            return failure(
                "it would overwrite '{}', which is not as an export left it; choose an empty folder", path);
        }
    }
    return {};
}

Result<void> writeFile(const fs::path& file, const Contents::mapped_type& content) {
    std::error_code error;
    fs::create_directories(file.parent_path(), error);

    Result<void> written =
        bytesOf(content).and_then([&](const std::string& bytes) { return writeAtomically(file, bytes); });

    if (const auto* original = std::get_if<fs::path>(&content); original != nullptr && written) {
        constexpr fs::perms kRunning = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
        fs::permissions(file, fs::status(*original, error).permissions() & kRunning, fs::perm_options::add,
                        error);
    }
    return written;
}

Result<void> writeFolder(const fs::path& destination, const Contents& contents) {
    const std::set<std::string> before = readManifest(destination);
    if (Result<void> room = checkRoom(destination, contents, before); !room) {
        return room;
    }

    std::error_code error;
    fs::create_directories(destination, error);
    if (error) {
        return failure("{}", error.message());
    }

    std::set<std::string> now;
    std::set<std::string> either = before;
    for (const auto& [path, content] : contents) {
        const Result<std::string> bytes = bytesOf(content);
        if (!bytes) {
            return tl::unexpected(bytes.error());
        }
        either.insert(*now.insert(manifestLine(path, *bytes)).first);
    }

    // Listing the files first lets the next export take over from one that was cut short.
    Result<void> written = writeManifest(destination, either);
    for (auto file = contents.begin(); written && file != contents.end(); ++file) {
        written = writeFile(destination / file->first, file->second);
    }

    for (const std::string& line : before) {
        const std::string path = line.substr(std::min(line.size(), kFingerprintLength + 1));
        if (written && !contents.contains(path) && staysInside(destination, path) &&
            isAsExported(destination, path, before)) {
            fs::remove(destination / path, error);
        }
    }
    return written.and_then([&] { return writeManifest(destination, now); });
}

/// The other scenes go along, with the files that they need. Their errors are told, but stop nothing.
void addOtherScenes(const Schema& schema, const Project& project, const std::string& main,
                    std::vector<fs::path>& files, Diagnostics& diagnostics) {
    const std::vector<fs::path> scenes =
        project.hasFile ? otherScenes(project, project.root / main) : std::vector<fs::path>();
    if (scenes.empty() || hasErrors(diagnostics)) {
        return;
    }

    Diagnostics found;
    std::ranges::move(checkScenes(schema, project, scenes, found), std::back_inserter(files));

    for (Diagnostic& problem : found) {
        if (std::exchange(problem.severity, Severity::Warning) == Severity::Error) {
            diagnostics.push_back(std::move(problem));
        }
    }
}

bool writeExport(const Project& project, std::vector<fs::path> files, const std::string& main,
                 Contents::mapped_type scene, const fs::path& destination, Diagnostics& diagnostics,
                 const PlayerFiles& player) {
    if (hasErrors(diagnostics)) {
        return false;
    }

    std::error_code error;
    const fs::path folder = fs::weakly_canonical(fs::absolute(destination), error);
    if (project.hasFile) {
        std::ranges::move(projectFiles(project.root), std::back_inserter(files));
    }

    Contents contents;
    for (const fs::path& file : files) {
        contents[pathInProject(project.root, file)] = file;
    }
    for (const auto& [path, file] : player) {
        contents[path] = file;
    }
    contents[main] = std::move(scene);
    contents[kProjectFileName] =
        jsonDocument(project.settings.with("diorama", kFormatVersion).with("main", main), 2);

    const Result<void> written = fs::equivalent(project.root, folder, error)
                                     ? failure("that is the project's own folder")
                                     : writeFolder(folder, contents);
    if (!written) {
        diagnostics.push_back(
            {.file = destination.string(), .message = "cannot export here: " + written.error()});
    }
    return written.has_value();
}

} // namespace

bool exportTarget(const Schema& schema, const Target& target, const fs::path& destination,
                  Diagnostics& diagnostics, const PlayerFiles& player) {
    const std::string main = pathInProject(target.project.root, target.scene);
    std::vector<fs::path> files = checkTarget(schema, target, diagnostics);
    if (!target.isWholeProject) {
        addOtherScenes(schema, target.project, main, files, diagnostics);
    }
    return writeExport(target.project, std::move(files), main, target.scene, destination, diagnostics,
                       player);
}

bool exportScene(const Schema& schema, const Project& project, const std::string& scenePath, SourceMap text,
                 const fs::path& destination, Diagnostics& diagnostics, const PlayerFiles& player) {
    Game game(schema, project);
    const SourceMap source = text;
    std::optional<SceneFile> file = readScene(std::move(text), game.world().schema(), diagnostics);
    if (!file) {
        return false;
    }

    std::ranges::copy(game.problems(), std::back_inserter(diagnostics));
    game.spawnScene(std::move(*file), diagnostics);

    std::vector<fs::path> files = game.filesUsed();
    addOtherScenes(schema, project, scenePath, files, diagnostics);
    return writeExport(project, std::move(files), scenePath, std::string(source.text()), destination,
                       diagnostics, player);
}

} // namespace diorama
