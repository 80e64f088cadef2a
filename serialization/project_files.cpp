#include "serialization/project_files.h"

#include "assets/gltf/gltf_loader.h"
#include "serialization/atomic_file.h"
#include "serialization/ignore_rules.h"
#include "serialization/project.h"

#include <algorithm>

namespace diorama {
namespace {

void gather(const fs::path& root, const std::string& folder, IgnoreRules rules,
            std::vector<fs::path>& files) {
    for (const char* name : {".gitignore", ".dioramaignore"}) {
        rules.add(readFile(root / folder / name).value_or(""), folder);
    }

    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / folder, error)) {
        const std::string name = entry.path().filename().string();
        const bool isFolder = entry.is_directory(error);
        if (name.starts_with('.') || rules.ignores(folder + name, isFolder)) {
            continue;
        }

        if (entry.is_regular_file(error)) {
            files.push_back(entry.path());
        } else if (isFolder && !entry.is_symlink(error) &&
                   !fs::exists(entry.path() / kProjectFileName, error)) {
            gather(root, folder + name + "/", rules, files);
        }
    }
}

/// The deepest folder that holds them all.
fs::path commonFolder(const std::vector<fs::path>& files) {
    fs::path folder = files.front().parent_path();
    for (const fs::path& file : files) {
        while (pathInProject(folder, file).empty()) {
            folder = folder.parent_path();
        }
    }
    return folder;
}

bool wouldClash(const std::vector<fs::path>& files, const fs::path& fromRoot, const fs::path& toRoot) {
    return std::ranges::any_of(files, [&](const fs::path& file) {
        const fs::path copy = toRoot / pathInProject(fromRoot, file);
        std::error_code error;
        return fs::exists(copy, error) && readFile(copy) != readFile(file);
    });
}

} // namespace

std::vector<fs::path> projectFiles(const fs::path& root) {
    std::vector<fs::path> files;
    gather(root, "", {}, files);
    std::ranges::sort(files);
    return files;
}

Result<std::string> bringIntoProject(const fs::path& file, const fs::path& root, const std::string& folder) {
    if (std::string path = pathInProject(root, file); !path.empty()) {
        return path;
    }

    std::vector<fs::path> files{fs::absolute(file).lexically_normal()};
    if (extensionOf(file) == ".gltf" || extensionOf(file) == ".glb") {
        const Result<Model> model = loadGltf(files.front(), files.front().root_path());
        if (!model) {
            return failure("cannot load '{}': {}", file.string(), model.error());
        }
        files.insert(files.end(), model->companions.begin(), model->companions.end());
    }

    // Files that refer to each other keep their names, so a clash is avoided by a folder of their own.
    const fs::path from = commonFolder(files);
    fs::path to = files.size() == 1 ? root / folder : root / folder / file.stem();
    for (int attempt = 2; wouldClash(files, from, to); ++attempt) {
        to = root / folder / fmt::format("{}-{}", file.stem().string(), attempt);
    }
    return copyMissing(files, from, to).map([&] {
        return pathInProject(root, to / pathInProject(from, file));
    });
}

Result<void> copyMissing(const std::vector<fs::path>& files, const fs::path& fromRoot,
                         const fs::path& toRoot) {
    for (const fs::path& file : files) {
        const fs::path copy = toRoot / pathInProject(fromRoot, file);
        std::error_code error;
        if (fs::exists(copy, error)) {
            continue;
        }

        fs::create_directories(copy.parent_path(), error);
        const Result<void> copied =
            readFile(file).and_then([&](const std::string& bytes) { return writeAtomically(copy, bytes); });
        if (!copied) {
            return failure("cannot copy '{}': {}", file.string(), copied.error());
        }
    }
    return {};
}

} // namespace diorama
