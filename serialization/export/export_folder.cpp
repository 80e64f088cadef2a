#include "serialization/export/export_folder.h"

#include "serialization/atomic_file.h"

#include <fmt/ranges.h>

#include "assets/digest_of_bytes.h"
#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <utility>

namespace diorama {
namespace {

/// Has a line, "FINGERPRINT PATH", for each file that an export wrote, so that the next one knows its own.
constexpr const char* kManifestName = ".diorama-export";

constexpr std::size_t kFingerprintLength = 16;

std::string manifestLine(const std::string& path, std::string_view bytes) {
    return fmt::format("{:0{}x} {}", digestOfBytes(bytes), kFingerprintLength, path);
}

bool isAsExported(const fs::path& destination, const std::string& path,
                  const std::set<std::string>& manifest) {
    const Result<std::string> bytes = readFile(destination / path);
    return bytes && manifest.contains(manifestLine(path, *bytes));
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

Result<void> checkRoom(const fs::path& destination, const ExportContents& contents,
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

Result<void> writeFile(const fs::path& file, const ExportContents::mapped_type& content) {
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

void removeWithEmptyFolders(const fs::path& destination, fs::path path) {
    // A folder that still holds something refuses, which ends this.
    for (std::error_code error; !path.empty() && fs::remove(destination / path, error);) {
        path = path.parent_path();
        if (fs::is_symlink(destination / path, error)) {
            return;
        }
    }
}

} // namespace

Result<std::string> bytesOf(const ExportContents::mapped_type& content) {
    const auto* original = std::get_if<fs::path>(&content);
    if (original == nullptr) {
        return std::get<std::string>(content);
    }
    return readFile(*original).map_error([&](const std::string& reason) {
        return fmt::format("cannot read '{}': {}", original->string(), reason);
    });
}

bool isExportFolder(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / kManifestName, error);
}

Result<void> writeExportFolder(const fs::path& destination, const ExportContents& contents) {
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
            removeWithEmptyFolders(destination, path);
        }
    }
    return written.and_then([&] { return writeManifest(destination, now); });
}

} // namespace diorama
