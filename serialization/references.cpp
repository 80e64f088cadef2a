#include "serialization/references.h"

#include "assets/json_strings.h"
#include "assets/utf8.h"
#include "serialization/atomic_file.h"
#include "serialization/json/encoding.h"

#include "engine/scene/conflict.h"
#include "serialization/file_fields.h"
#include "serialization/game.h"
#include "serialization/project_files.h"
#include <set>

namespace diorama {
namespace {

/// What is done about the project paths that a file refers to.
struct Follower {
    std::function<bool(const std::string& path)> wants;

    /// Gets each wanted one with its offset in the file, and may give another.
    std::function<std::optional<std::string>(const std::string& path, std::size_t offset)> take;

    std::optional<std::string> operator()(const std::string& path, std::size_t offset) const {
        return wants(path) ? take(path, offset) : std::nullopt;
    }
};

Follower following(const Moves& moves) {
    return {
        [&moves](const std::string& path) { return moves.contains(path); },
        [&moves](const std::string& path, std::size_t /*offset*/) { return std::optional(moves.at(path)); }};
}

std::string jsonFollowing(const World& world, std::string_view text, const std::string& file,
                          const Follower& follow) {
    FileFields fields(world, text);
    const ComponentType* component = componentOfFile(world.schema(), file);
    const auto namesAFile = [&](const JsonString& string) {
        if (component != nullptr) {
            return FileFields::inComponentFile(*component, string);
        }
        return file == kProjectFileName ? FileFields::inSettings(string) : fields.inScene(string);
    };
    return withStringsRewritten(text, [&](const JsonString& string) {
        const std::string path = normalPath(string.text);
        const bool isReference = follow.wants(path) && namesAFile(string);
        return isReference ? follow.take(path, string.offset) : std::nullopt;
    });
}

/// `path` leads from the entity to the value, and `follow` sees the place of each reference in it.
Value valueFollowing(const World& world, const EntityValues& entity, const Value& value, Path& path,
                     const Follower& follow) {
    if (value.isText()) {
        const std::string named = normalPath(value.text());
        const bool isReference =
            follow.wants(named) && (path.front() == kConflictsKey || namesFile(world, entity, path));
        const std::optional<std::string> moved = isReference ? follow.take(named, 0) : std::nullopt;
        return moved ? Value(*moved) : value;
    }

    Value result = value;
    for (const Member& member : value.members()) {
        path.push_back(member.key);
        if (Value below = valueFollowing(world, entity, member.value, path, follow);
            below.identity() != member.value.identity()) {
            result = result.with(member.key, std::move(below));
        }
        path.pop_back();
    }

    std::vector<Value> items;
    for (const Value& item : value.items()) {
        path.push_back(itemKey(item, items.size()));
        items.push_back(valueFollowing(world, entity, item, path, follow));
        path.pop_back();
    }
    return std::ranges::equal(items, value.items(), {}, &Value::identity, &Value::identity)
               ? result
               : Value::list(std::move(items));
}

bool isAtOrBelow(const std::string& file, const std::set<std::string, std::less<>>& paths) {
    for (std::size_t end = file.size(); end != std::string::npos && end > 0; end = file.rfind('/', end - 1)) {
        if (paths.contains(std::string_view(file).substr(0, end))) {
            return true;
        }
    }
    return false;
}

/// `before` is the code in front of the opening quote.
std::optional<std::string> followLiteral(std::string literal, std::string_view before,
                                         const Follower& follow) {
    const std::size_t offset = before.size();
    if (!before.substr(0, before.find_last_not_of(" \t(") + 1).ends_with("require")) {
        return follow(literal, offset);
    }

    std::ranges::replace(literal, '.', '/');
    std::optional<std::string> module = follow(literal + ".lua", offset);
    if (module) {
        if (std::ranges::count(*module, '.') > 1) {
            throw std::invalid_argument(
                fmt::format("it requires that module, and no require can spell the dots in '{}'", *module));
        }
        *module = fs::path(*module).replace_extension().generic_string();
        std::ranges::replace(*module, '/', '.');
    }
    return module;
}

std::string luaFollowing(std::string_view code, const Follower& follow) {
    std::string result;
    std::size_t copied = 0;

    for (std::size_t open = code.find_first_of("\"'"); open != std::string_view::npos;) {
        const char quote = code[open];
        const std::size_t close = code.find_first_of(std::string{quote, '\n'}, open + 1);
        const bool isClosed = close != std::string_view::npos && code[close] == quote;
        const auto path = isClosed ? followLiteral(std::string(code.substr(open + 1, close - open - 1)),
                                                   code.substr(0, open), follow)
                                   : std::nullopt;

        if (path) {
            result += code.substr(copied, open + 1 - copied);
            for (const char letter : *path) {
                result += letter == quote || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
            }
            copied = close;
        }

        // Any quote may open a path, since one before it may have been an apostrophe in a comment.
        open = code.find_first_of("\"'", path ? close + 1 : open + 1);
    }
    return result.append(code.substr(copied));
}

/// Its links are relative, so they also change when the file itself has moved.
std::string linksFollowing(const AssetKind& kind, const fs::path& root, std::string_view bytes,
                           const fs::path& was, const fs::path& is, const Follower& follow,
                           bool keepsWorkingLinks) {
    return kind.withLinks(bytes, [&](const std::string& link) -> std::optional<std::string> {
        const std::string meant = (was.parent_path() / link).lexically_normal().generic_string();
        const std::string found = (is.parent_path() / link).lexically_normal().generic_string();
        std::error_code error;
        const auto isThere = [&](const std::string& path) { return fs::exists(root / path, error); };
        if (keepsWorkingLinks && isThere(found)) {
            return std::nullopt;
        }

        const std::size_t offset =
            bytes.find('\0') != std::string_view::npos ? std::string_view::npos : bytes.find(link);
        const std::string wanted =
            follow(meant, offset).value_or(keepsWorkingLinks ? follow(found, offset).value_or(meant) : meant);
        const bool works = wanted == found || (was != is && !isThere(wanted));
        return works ? std::nullopt
                     : std::optional(
                           (root / wanted).lexically_relative((root / is).parent_path()).generic_string());
    });
}

const AssetKind* linkingKindOf(const World& world, const std::string& path) {
    const AssetKind* kind = world.schema().assetKindOf(path);
    return kind != nullptr && kind->withLinks ? kind : nullptr;
}

/// A World that is only asked what the project's scripts and prefabs declare.
Game gameIn(const fs::path& root, const Schema& schema) {
    return {schema, {.root = root}, {.plays = false}};
}

std::string fileFollowing(const World& world, std::string_view bytes, const std::string& was,
                          const std::string& is, const Follower& follow, bool keepsWorkingLinks = false) {
    if (const AssetKind* kind = linkingKindOf(world, is)) {
        return linksFollowing(*kind, world.assets().root(), bytes, was, is, follow, keepsWorkingLinks);
    }
    if (extensionOf(is) == ".lua") {
        return luaFollowing(bytes, follow);
    }

    const std::string text = asUtf8(std::string(bytes));
    const std::string followed = jsonFollowing(world, text, is, follow);
    return followed == text ? std::string(bytes) : followed;
}

/// Ignored files count too, but not those of a project within this one, such as an export.
std::vector<std::string> referringFiles(const World& world) {
    std::vector<std::string> files = listFiles(world.assets().root(), SIZE_MAX);
    std::erase_if(files, [&](const std::string& path) {
        return !path.ends_with(kSceneSuffix) && path != kProjectFileName && extensionOf(path) != ".lua" &&
               linkingKindOf(world, path) == nullptr && componentOfFile(world.schema(), path) == nullptr;
    });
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

    return rewriteFiles(world.assets().root(), referringFiles(world),
                        [&](const std::string& file, const std::string& bytes) {
                            return fileFollowing(world, bytes, origins.contains(file) ? origins[file] : file,
                                                 file, following(moves), keepsWorkingLinks);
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
        fileFollowing(world, bytes, file, file,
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
        const Follower note{[&](const std::string& named) { return isAtOrBelow(named, wanted); },
                            [&](const std::string& named, std::size_t /*offset*/) {
                                usages.push_back({entity.id, place, named});
                                return std::nullopt;
                            }};
        for (const char* key : {kComponentsKey, kPrefabKey, kOverridesKey}) {
            place = {key};
            valueFollowing(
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
            set.value = valueFollowing(world, entity, *set.value, place, following(moves));
        }
        return set;
    };
    return {inValue, [&world, moves](std::string_view text) {
                return jsonFollowing(world, text, kSceneSuffix, following(moves));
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
