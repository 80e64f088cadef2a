#pragma once

#include "assets/result.h"

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

namespace fs = std::filesystem;

/// A folder that holds this file is a project.
inline constexpr const char* kProjectFileName = "diorama.json";

inline constexpr std::uintmax_t kLargestFile = std::uintmax_t{2} << 30;

/// What is read from a file has room for so many more bytes, so that padding it copies nothing.
inline constexpr std::size_t kSpareBytes = 64;

/// No system takes a longer one.
inline constexpr std::size_t kLongestPath = 4096;

/// Says why not, if there is no ordinary file at that path.
Result<void> checkIsFile(const fs::path& file);

Result<std::string> readFile(const fs::path& file);

/// The same for art, which Git LFS may have left as a small pointer file.
Result<std::string> readAssetFile(const fs::path& file);

/// With `/` for `\`, and without needless steps.
std::string normalPath(std::string_view path);

bool equalIgnoringCase(std::string_view a, std::string_view b);

/// The file that a scene's path names. Paths start at `root` and may not leave it.
Result<fs::path> resolveInProject(const fs::path& root, std::string_view path);

/// Reads a project's file for code that is not trusted: it follows no link that leads out of `root`.
Result<std::string> readWithin(const fs::path& root, std::string_view path);

/// The path that a scene uses for `file`, or empty if it lies outside `root`.
std::string pathInProject(const fs::path& root, const fs::path& file);

/// The same after following symbolic links, so it is empty for a link that leads out of `root`.
std::string realPathInProject(const fs::path& root, const fs::path& file);

/// Relative if the file lies below the current folder.
fs::path forDisplay(const fs::path& file);

/// The project paths of the files under `root`, sorted, less hidden ones and those of projects within,
/// such as exports. Stops after visiting `limit`.
std::vector<std::string> listFiles(const fs::path& root, std::size_t limit);

/// In lower case, with the dot.
std::string extensionOf(const fs::path& file);

/// In any letter case. An extension may have several parts, as ".scene.json" has.
bool hasAnyExtension(std::string_view path, const std::vector<std::string>& extensions);

/// Hears of each file that an asset is about to be read from, whether it exists or not.
using ReadListener = std::function<void(const fs::path&)>;

/// Tells one state of a file from another.
struct FileStamp {
    fs::file_time_type written;
    std::uintmax_t size = 0;

    bool operator==(const FileStamp&) const = default;
};

/// A file that is missing has one too.
FileStamp stampOf(const fs::path& file);

/// Files as they were when something was made from them.
using StampedFiles = std::vector<std::pair<fs::path, FileStamp>>;
bool anyHasChanged(const StampedFiles& files);

} // namespace diorama
