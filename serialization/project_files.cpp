#include "serialization/project_files.h"

#include "assets/gltf/container.h"
#include "assets/json_strings.h"
#include "assets/utf8.h"
#include "engine/scene/instance.h"
#include "engine/script/literal_paths.h"
#include "serialization/atomic_file.h"

#include "serialization/data_files.h"
#include <algorithm>
#include <regex>
#include <set>

namespace diorama {
namespace {

/// A scene could not hold it.
Result<std::string> refusingOtherEncodings(std::string path) {
    if (!isUtf8(path)) {
        return failure("the name '{}' is not UTF-8, as happens to files from old Windows archives; rename it",
                       validUtf8(path));
    }
    return path;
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

/// The first file whose copy would have to replace a different one, or empty.
fs::path firstClash(const std::vector<fs::path>& files, const fs::path& fromRoot, const fs::path& toRoot) {
    for (const fs::path& file : files) {
        fs::path copy = toRoot / pathInProject(fromRoot, file);
        if (std::error_code error; fs::exists(copy, error) && readFile(copy) != readFile(file)) {
            return copy;
        }
    }
    return {};
}

/// Where a model and its companions, which keep their places below `from`, go within `home`. Models of one
/// kit come to lie together, so that they share its images. A clash with another kit's files is avoided by a
/// folder.
fs::path placeForCopies(const std::vector<fs::path>& files, const fs::path& from, const fs::path& root,
                        const fs::path& home, const ImportOptions& options) {
    const std::string stem = files.front().stem().string();
    const std::string kit = files.size() > 1 && from.has_filename() ? from.filename().string() : stem;

    // Only an earlier copy of this model is offered for replacing, and never just an image of the same name.
    for (const fs::path& place : {home, home / kit, home / stem}) {
        if (std::error_code error; fs::exists(place / pathInProject(from, files.front()), error)) {
            const fs::path clash = firstClash(files, from, place);
            if (clash.empty() || (options.mayReplace && options.mayReplace(pathInProject(root, clash)))) {
                return place;
            }
            break;
        }
    }

    fs::path place = home;
    for (int attempt = files.size() > 1 ? 1 : 2; !firstClash(files, from, place).empty(); ++attempt) {
        place = home / (attempt == 1 ? kit : fmt::format("{}-{}", kit, attempt));
    }
    return place;
}

/// Each string of a script or a scene, as it is and as the name of a Lua module. Comments and notes don't
/// count.
Names quotedPathsIn(const fs::path& file, const std::string& source) {
    Names texts;
    if (extensionOf(file) == ".lua") {
        texts = stringsIn(source);
    } else {
        withStringsRewritten(source, [&](const JsonString& string) {
            if (string.key != kNoteKey) {
                texts.push_back(string.text);
            }
            return std::optional<std::string>();
        });
    }

    Names paths = texts;
    for (std::string& text : texts) {
        std::ranges::replace(text, '.', '/');
        paths.push_back(text + ".lua");
    }
    return paths;
}

void gatherTexts(const Value& value, std::set<std::string>& texts) {
    if (value.isText()) {
        texts.emplace(value.text());
    }
    for (const Value& item : value.items()) {
        gatherTexts(item, texts);
    }
    for (const Member& member : value.members()) {
        if (member.key != kNoteKey) {
            gatherTexts(member.value, texts);
        }
    }
}

Result<void> copyOver(const std::vector<fs::path>& files, const fs::path& fromRoot, const fs::path& toRoot,
                      const ImportOptions& options = {}) {
    for (const fs::path& file : files) {
        const fs::path copy = toRoot / pathInProject(fromRoot, file);
        std::error_code error;
        if (fs::exists(copy, error) && readFile(copy) == readFile(file)) {
            continue;
        }

        if (options.willWrite) {
            options.willWrite(copy);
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

} // namespace

bool isLicence(const std::string& path) {
    static const std::regex kLicence(
        "(.*/)?(licen[cs]es/[^/.]+([.][0-9][^/.]*)*|([^/]*[-_ "
        ".])?(licen[cs]es?|credits|attributions?|ofl)|(licen[cs]e|copying)[-_ ][^/.]+([.][0-9]+)*|"
        "(licen[cs]e|copying)[.](a?l?gpl[0-9v]*|lesser|lib|mit|bsd|apache)|copying|copyright|unlicense|"
        "authors|(third[-_ ]?party[-_ ]?)?notices?)"
        "([.](txt|md|rst|html|rtf|pdf))?",
        std::regex::icase);
    static const std::regex kSecret("(key|pass|secret|token|serial|server|private)[^/]*$", std::regex::icase);

    return std::regex_match(path, kLicence) && !std::regex_search(path, kSecret);
}

bool isGameFile(const Schema& schema, const fs::path& file) {
    return schema.assetKindOf(file.string()) != nullptr;
}

const ComponentType* componentOfFile(const Schema& schema, const fs::path& file) {
    const AssetKind* kind = schema.assetKindOf(file.string());
    return kind != nullptr && kind->component ? &schema.components[*kind->component] : nullptr;
}

std::vector<fs::path> linkedFiles(const Schema& schema, const fs::path& file) {
    std::vector<fs::path> linked;
    if (const AssetKind* kind = schema.assetKindOf(file.string()); kind != nullptr && kind->withLinks) {
        kind->withLinks(readFile(file).value_or(""), [&](const std::string& link) {
            linked.push_back((file.parent_path() / link).lexically_normal());
            return std::optional<std::string>();
        });
    }
    return linked;
}

bool mayCopyCompanion(const fs::path& companion, const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(companion, error);
    const bool isArt =
        std::ranges::count(std::array{".bin", ".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga"},
                           extensionOf(real)) > 0;
    return !error && fs::is_regular_file(real, error) && (isArt || !realPathInProject(folder, real).empty());
}

Result<std::string> bringFolderIntoProject(const fs::path& from, const std::string& name,
                                           const fs::path& root, const std::string& folder,
                                           const ImportOptions& options) {
    std::vector<fs::path> files;
    for (const std::string& path : listFiles(from, SIZE_MAX)) {
        files.push_back(from / path);
    }

    fs::path to = root / folder / name;
    const fs::path clash = firstClash(files, from, to);
    const bool replaces =
        !clash.empty() && options.mayReplace && options.mayReplace(pathInProject(root, clash));
    for (int attempt = 2; !replaces && !firstClash(files, from, to).empty(); ++attempt) {
        to = root / folder / fmt::format("{}-{}", name, attempt);
    }

    return refusingOtherEncodings(pathInProject(root, to)).and_then([&](const std::string& path) {
        return copyOver(files, from, to, options).map([&] { return path; });
    });
}

Result<std::string> bringIntoProject(const fs::path& file, const fs::path& root, const std::string& folder,
                                     const ImportOptions& options) {
    if (std::string path = pathInProject(root, file); !path.empty()) {
        return refusingOtherEncodings(std::move(path));
    }

    std::vector<fs::path> files{fs::absolute(file).lexically_normal()};
    if (std::error_code error; fs::is_directory(file, error)) {
        return failure("'{}' is a folder; drop it on the Assets panel to import all of it", file.string());
    }
    std::ranges::copy_if(gltf::companionsOf(files[0]), std::back_inserter(files),
                         [home = files[0].parent_path()](const fs::path& companion) {
                             return mayCopyCompanion(companion, home);
                         });

    const fs::path from = commonFolder(files);
    const fs::path to = placeForCopies(files, from, root, root / folder, options);
    return refusingOtherEncodings(pathInProject(root, to / pathInProject(from, file)))
        .and_then([&](const std::string& path) {
            return copyOver(files, from, to, options).map([&] { return path; });
        });
}

std::vector<fs::path> withFilesTheyName(Names paths, const fs::path& root, const Schema& schema) {
    std::set<fs::path> files;

    while (!paths.empty()) {
        const Result<fs::path> file = resolveInProject(root, paths.back());
        paths.pop_back();

        std::error_code error;
        if (!file || !fs::is_regular_file(*file, error) || !files.insert(*file).second) {
            continue;
        }

        if (extensionOf(*file) == ".lua" || extensionOf(*file) == ".json") {
            const std::string source = readFile(*file).value_or("");
            const bool readsData = source.find("assets.json") != std::string::npos ||
                                   source.find("assets.text") != std::string::npos;
            std::ranges::copy_if(
                quotedPathsIn(*file, source), std::back_inserter(paths), [&](const std::string& path) {
                    return isGameFile(schema, path) ||
                           (readsData && extensionOf(*file) == ".lua" && !isHiddenPath(path));
                });
        }
        for (const fs::path& companion : linkedFiles(schema, *file)) {
            paths.push_back(pathInProject(root, companion));
        }
    }
    return {files.begin(), files.end()};
}

std::vector<fs::path> filesNamedIn(const Scene& scene, const fs::path& root, const Schema& schema) {
    std::set<std::string> texts;
    scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        gatherTexts(entity.components, texts);
        gatherTexts(entity.extras, texts);
    });
    return withFilesTheyName({texts.begin(), texts.end()}, root, schema);
}

Result<void> copyMissing(const std::vector<fs::path>& files, const fs::path& fromRoot,
                         const fs::path& toRoot) {
    if (const fs::path clash = firstClash(files, fromRoot, toRoot); !clash.empty()) {
        return failure("'{}' is not the file of that name which the scene uses; rename one of them, or "
                       "choose another folder",
                       clash.string());
    }

    return copyOver(files, fromRoot, toRoot);
}

Result<std::string> storeConverted(const std::string& glb, const fs::path& original, const fs::path& root,
                                   const std::string& folder, const ImportOptions& options) {
    const fs::path home =
        pathInProject(root, original).empty() ? root / folder : fs::absolute(original).parent_path();
    const std::string stem = original.stem().string();

    std::error_code error;
    fs::path file = home / (stem + ".glb");
    const auto isTaken = [&] { return fs::exists(file, error) && readFile(file) != glb; };
    const bool replaces = isTaken() && options.mayReplace && options.mayReplace(pathInProject(root, file));
    for (int attempt = 2; !replaces && isTaken(); ++attempt) {
        file = home / fmt::format("{}-{}.glb", stem, attempt);
    }

    return refusingOtherEncodings(pathInProject(root, file)).and_then([&](const std::string& path) {
        if (options.willWrite) {
            options.willWrite(file);
        }
        fs::create_directories(home, error);
        return writeAtomically(file, glb).map([&] { return path; });
    });
}

} // namespace diorama
