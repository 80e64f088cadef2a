#include "serialization/references.h"

#include "assets/utf8.h"
#include "serialization/atomic_file.h"
#include "serialization/game.h"
#include "serialization/json/encoding.h"
#include "serialization/reference_visitor.h"

#include <set>

namespace diorama {
namespace {

ReferenceVisitor applying(const Moves& moves) {
    return {
        [&moves](const std::string& path) { return moves.contains(path); },
        [&moves](const std::string& path, std::size_t /*offset*/) { return std::optional(moves.at(path)); }};
}

bool isAtOrBelow(const std::string& file, const std::set<std::string, std::less<>>& paths) {
    for (std::size_t end = file.size(); end != std::string::npos && end > 0; end = file.rfind('/', end - 1)) {
        if (paths.contains(std::string_view(file).substr(0, end))) {
            return true;
        }
    }
    return false;
}

/// A World that is only asked what the project's scripts and prefabs declare.
Game gameIn(const fs::path& root, const Schema& schema) {
    return {schema, {.root = root}, {.plays = false}};
}

/// Ignored files count too, but not those of a project within this one, such as an export.
std::vector<std::string> referringFiles(const World& world) {
    std::vector<std::string> files = listFiles(world.assets().root(), SIZE_MAX);
    std::erase_if(files, [&](const std::string& path) { return !mayHoldReferences(world, path); });
    return files;
}

/// Gets a file's project path and bytes, and gives the bytes that it should have.
using FileRewrite = std::function<std::string(const std::string& file, const std::string& bytes)>;

Result<std::vector<std::string>> rewriteFiles(const fs::path& root, const std::vector<std::string>& files,
                                              const FileRewrite& wantedIn) {

    std::vector<std::string> rewritten;
    std::vector<std::string> originals;
    const auto rewrite = [&](const std::string& file, std::string bytes) -> Result<void> {
        try {
            const std::string wanted = wantedIn(file, bytes);
            return wanted == bytes ? Result<void>() : writeAtomically(root / file, wanted).map([&] {
                rewritten.push_back(file);
                originals.push_back(std::move(bytes));
            });
        } catch (const std::invalid_argument& refusal) {
            return failure("{}", refusal.what());
        }
    };

    for (const std::string& file : files) {
        if (const Result<void> done = readFile(root / file).and_then(std::bind_front(rewrite, file)); !done) {
            std::string reason = fmt::format("cannot update '{}': {}", file, done.error());
            for (std::size_t i = 0; i < rewritten.size(); ++i) {
                if (!writeAtomically(root / rewritten[i], originals[i])) {
                    reason += fmt::format("; '{}' could not be put back", rewritten[i]);
                }
            }
            return tl::unexpected(reason);
        }
    }
    return rewritten;
}

Result<std::vector<std::string>> rewriteAll(const World& world, const Moves& moves, bool keepsWorkingLinks) {
    Moves origins;
    for (const auto& [from, to] : moves) {
        origins[to] = from;
    }

    return rewriteFiles(
        world.assets().root(), referringFiles(world), [&](const std::string& file, const std::string& bytes) {
            return visitFileReferences(world, bytes, origins.contains(file) ? origins[file] : file, file,
                                       applying(moves), keepsWorkingLinks);
        });
}

std::vector<Usage> usagesOnDisk(const World& world, const std::vector<std::string>& paths) {
    const std::set<std::string, std::less<>> wanted(paths.begin(), paths.end());
    std::vector<Usage> usages;
    for (const std::string& file : referringFiles(world)) {
        const std::string bytes = asUtf8(readFile(world.assets().root() / file).value_or(""));
        std::size_t counted = 0;
        int line = 1;

        const auto note = [&](const std::string& /*named*/, std::size_t offset) {
            const bool hasLine = offset != std::string::npos && offset >= counted;
            if (hasLine) {
                line += static_cast<int>(
                    std::count(&bytes[std::exchange(counted, offset)], &bytes[offset], '\n'));
            }
            usages.push_back({file, hasLine ? line : 0});
            return std::nullopt;
        };
        visitFileReferences(world, bytes, file, file,
                            {[&](const std::string& named) { return isAtOrBelow(named, wanted); }, note});
    }
    return usages;
}

} // namespace

std::vector<Usage> findUsages(const Schema& schema, const fs::path& root,
                              const std::vector<std::string>& paths) {
    return usagesOnDisk(gameIn(root, schema).world(), paths);
}

std::vector<SetValue> findUsages(const World& world, const Scene& scene,
                                 const std::vector<std::string>& paths) {
    const std::set<std::string, std::less<>> wanted(paths.begin(), paths.end());
    std::vector<SetValue> usages;
    scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        Path place;
        const ReferenceVisitor note{[&](const std::string& named) { return isAtOrBelow(named, wanted); },
                                    [&](const std::string& named, std::size_t /*offset*/) {
                                        usages.push_back({entity.id, place, named});
                                        return std::nullopt;
                                    }};
        for (const char* key : {kComponentsKey, kPrefabKey, kOverridesKey}) {
            place = {key};
            visitValueReferences(
                world, [&] { return entity.values(); }, entity.get(place).value_or(Value()), place, note);
        }
    });
    return usages;
}

Result<std::vector<std::string>> relink(const Schema& schema, const fs::path& root, const Moves& moves) {
    return rewriteAll(gameIn(root, schema).world(), moves, true);
}

Result<Moved> moveInProject(const Schema& schema, const fs::path& root, const std::string& from,
                            const std::string& to) {
    const Result<fs::path> destination = resolveInProject(root, to);
    std::error_code error;
    if (!destination) {
        return tl::unexpected(destination.error());
    }
    if (!isUtf8(to)) {
        return failure("a scene could not refer to '{}', since that path is not UTF-8", validUtf8(to));
    }
    if (from == kProjectFileName) {
        return failure("{} marks the project's root, so it has to stay", from);
    }
    if (fs::exists(fs::symlink_status(*destination, error))) {
        return failure("'{}' exists already", to);
    }

    Moves moves;
    const std::string path = pathInProject(root, *destination);
    if (!fs::is_directory(root / from, error)) {
        moves[from] = path;
    }
    for (const std::string& file : listFiles(root / from, SIZE_MAX)) {
        moves[fmt::format("{}/{}", from, file)] = fmt::format("{}/{}", path, file);
    }

    // This has the World read the scripts and prefabs that it will be asked about, while they are still in
    // place.
    Game game = gameIn(root, schema);
    usagesOnDisk(game.world(), {from});

    fs::rename(root / from, *destination, error);
    if (error) {
        return failure("{}",
                       path.starts_with(from + "/") ? "a folder cannot go inside itself" : error.message());
    }

    const Result<std::vector<std::string>> rewritten = rewriteAll(game.world(), moves, false);
    if (!rewritten) {
        fs::rename(*destination, root / from, error);
        return tl::unexpected(rewritten.error());
    }
    return Moved{std::move(moves), *rewritten};
}

Rewrite followingMoves(const World& world, const Scene& scene, const Moves& moves) {
    const auto inValue = [&world, &scene, moves](SetValue set, const InstanceIndex& instances) {
        const auto entity = [&] {
            const SceneEntity* present = scene.find(set.id);
            const Value values = present != nullptr ? present->values() : Value();
            return withValueAt(values.with(kPrefabKey, Value(instances.prefabOf(set.id))), set.path,
                               set.value);
        };
        if (set.value) {
            Path place = set.path;
            set.value = visitValueReferences(world, entity, *set.value, place, applying(moves));
        }
        return set;
    };
    return {inValue, [&world, moves](std::string_view text) {
                return visitJsonReferences(world, text, kSceneSuffix, applying(moves));
            }};
}

Result<std::vector<std::string>> rewriteScenes(const fs::path& root, const Rewrite& rewrite) {
    std::vector<std::string> scenes = listFiles(root, SIZE_MAX);

    // Outside a project, the paths of a scene in another folder start there.
    std::error_code error;
    const bool isProject = fs::exists(root / kProjectFileName, error);
    std::erase_if(scenes, [&](const std::string& path) {
        return !path.ends_with(kSceneSuffix) || (!isProject && fs::path(path).has_parent_path());
    });

    for (const std::string& scene : scenes) {
        if (rewrite.cannotFollow && rewrite.cannotFollow(readFile(root / scene).value_or(""))) {
            return failure("{} cannot be read, so mend that file first", scene);
        }
    }

    return rewriteFiles(root, scenes, [&](const std::string& /*file*/, const std::string& bytes) {
        return rewrite.text(bytes);
    });
}

} // namespace diorama
