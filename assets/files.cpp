#include "assets/files.h"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>

namespace diorama {
namespace {

bool leavesRoot(const fs::path& normal) {
    return normal.has_root_path() || (!normal.empty() && *normal.begin() == "..");
}

/// The first part of a missing file's path that exists only in another letter case, as it is really spelt.
std::string otherSpelling(const fs::path& file) {
    // Reading a huge folder for each of its missing files would take quadratic time.
    int entriesLeft = 100;
    std::error_code error;
    fs::path missing = file;
    while (missing.has_relative_path() && missing.has_parent_path() &&
           !fs::exists(missing.parent_path(), error)) {
        missing = missing.parent_path();
    }

    for (fs::directory_iterator entry(missing.has_parent_path() ? missing.parent_path() : ".", error);
         !error && entry != fs::end(entry) && entriesLeft > 0; entry.increment(error), --entriesLeft) {
        if (std::string name = entry->path().filename().string();
            name != missing.filename() && equalIgnoringCase(name, missing.filename().string())) {
            return name;
        }
    }
    return {};
}

} // namespace

Result<void> checkIsFile(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found) {
        const std::string other = otherSpelling(file);
        return other.empty()
                   ? failure("there is no such file")
                   : failure("there is no such file, though '{}' differs only in letter case", other);
    }
    if (error) {
        return failure("{}", error.message());
    }
    if (!fs::is_regular_file(status)) {
        return failure("it is {}", fs::is_directory(status) ? "a folder" : "not an ordinary file");
    }
    return {};
}

Result<std::string> readFile(const fs::path& file) {
    if (const Result<void> found = checkIsFile(file); !found) {
        return tl::unexpected(found.error());
    }

    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (!error && size >= kLargestFile) {
        return failure("it has {} MiB, and files must be smaller than {} MiB", size >> 20,
                       kLargestFile >> 20);
    }

    std::string bytes((error ? 0 : static_cast<std::size_t>(size)) + kSpareBytes, '\0');
    bytes.resize(bytes.size() - kSpareBytes);
    std::ifstream stream(file, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
        return failure("{}", std::generic_category().message(errno));
    }
    return bytes;
}

Result<std::string> readAssetFile(const fs::path& file) {
    Result<std::string> bytes = readFile(file);
    if (bytes && bytes->starts_with("version https://git-lfs")) {
        return failure("it is only a Git LFS pointer; install Git LFS, and run 'git lfs pull'");
    }
    return bytes;
}

std::string normalPath(std::string_view path) {
    std::string slashed(path);
    std::ranges::replace(slashed, '\\', '/');
    return fs::path(slashed).lexically_normal().generic_string();
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
    return std::ranges::equal(
        a, b, [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); });
}

Result<fs::path> resolveInProject(const fs::path& root, std::string_view path) {
    if (path.find('\0') != std::string_view::npos) {
        return failure("a path cannot hold a NUL character");
    }

    const fs::path normal = normalPath(path);
    if (leavesRoot(normal)) {
        return failure("it lies outside the project, and paths start at the project's root");
    }
    return root / normal;
}

Result<std::string> readWithin(const fs::path& root, std::string_view path) {
    return resolveInProject(root, path).and_then([&](const fs::path& file) -> Result<std::string> {
        if (std::error_code error; fs::exists(file, error) && realPathInProject(root, file).empty()) {
            return failure("it is a link that leads out of the project");
        }
        return readFile(file);
    });
}

std::string pathInProject(const fs::path& root, const fs::path& file) {
    const fs::path relative =
        fs::absolute(file).lexically_normal().lexically_relative(fs::absolute(root).lexically_normal());
    return leavesRoot(relative) ? std::string() : relative.generic_string();
}

std::string realPathInProject(const fs::path& root, const fs::path& file) {
    std::error_code error;
    const fs::path realRoot = fs::weakly_canonical(fs::absolute(root / "."), error);
    const fs::path realFile = error ? fs::path() : fs::weakly_canonical(fs::absolute(file), error);
    return error ? std::string() : pathInProject(realRoot, realFile);
}

fs::path forDisplay(const fs::path& file) {
    const std::string nearby = pathInProject(fs::current_path(), file);
    return nearby.empty() ? file : fs::path(nearby);
}

std::vector<std::string> listFiles(const fs::path& root, std::size_t limit) {
    std::vector<std::string> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);

    for (; !error && entry != fs::end(entry) && limit > 0; entry.increment(error), --limit) {
        std::error_code unreadable;
        const bool isOtherProject =
            entry->is_directory(unreadable) && fs::exists(entry->path() / kProjectFileName, unreadable);
        if (isOtherProject || entry->path().filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->is_regular_file(unreadable)) {
            files.push_back(entry->path().lexically_relative(root).generic_string());
        }
    }

    std::ranges::sort(files);
    return files;
}

std::string extensionOf(const fs::path& file) {
    std::string extension = file.extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

FileStamp stampOf(const fs::path& file) {
    std::error_code error;
    return {fs::last_write_time(file, error), fs::file_size(file, error)};
}

bool anyHasChanged(const StampedFiles& files) {
    return std::ranges::any_of(files, [](const auto& file) { return stampOf(file.first) != file.second; });
}

bool hasAnyExtension(std::string_view path, const std::vector<std::string>& extensions) {
    return std::ranges::any_of(extensions, [&](const std::string& extension) {
        return path.size() >= extension.size() &&
               equalIgnoringCase(path.substr(path.size() - extension.size()), extension);
    });
}

} // namespace diorama
