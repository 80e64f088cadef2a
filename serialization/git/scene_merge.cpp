#include "serialization/git/scene_merge.h"

#include "engine/scene/branch_merge.h"
#include "engine/scene/diff.h"
#include "engine/world/spawn.h"
#include "serialization/atomic_file.h"
#include "serialization/game.h"
#include "serialization/git/object_merge.h"
#include "serialization/git/repository.h"
#include "serialization/json/conflict_markers.h"
#include "serialization/json/encoding.h"
#include "serialization/scene_writer.h"

namespace diorama {
namespace {

/// Nothing, with the reasons, if it cannot be merged.
std::optional<Scene> readSide(const std::string& text, const char* side, const fs::path& file,
                              const Schema& schema, Diagnostics& out) {
    Diagnostics found;
    std::optional<SceneFile> read = readScene({file.string(), text}, schema, found);

    // Without ids, entities could be told apart only by their places, which is just what a merge changes.
    if (read && !read->source.aliases().empty()) {
        found.push_back({.file = file.string(),
                         .message = "it has entities without an id of their own, so it cannot be merged",
                         .fix = "saving a scene in the editor gives them ids"});
    }
    if (const Value* version = read ? read->scene.extras().members.find("diorama") : nullptr) {
        checkVersion(*version, found);
    }

    for (Diagnostic& diagnostic : found) {
        diagnostic.message = fmt::format("in {}: {}", side, diagnostic.message);
        out.push_back(diagnostic);
    }
    return hasErrors(found) ? std::nullopt : std::optional(std::move(read->scene));
}

/// Whether an edit of one side only brings it closer to the other, as the lines do that git has merged
/// cleanly.
bool comesFrom(const Scene& other, const Edit& edit) {
    const std::string id(subjectOf(edit));
    const SceneEntity* entity = other.find(id);

    if (const auto* set = std::get_if<SetValue>(&edit)) {
        const Value values = id.empty()          ? other.extras().members
                             : entity != nullptr ? entity->values()
                                                 : Value();
        const Value* there = findAt(values, set->path);
        return (there != nullptr ? MaybeValue(*there) : std::nullopt) == set->value;
    }
    if (const auto* move = std::get_if<MoveEntity>(&edit)) {
        return entity != nullptr && other.parentOf(id) == move->parent;
    }
    if (std::holds_alternative<RemoveEntity>(edit) || std::holds_alternative<InsertEntity>(edit)) {
        return std::holds_alternative<InsertEntity>(edit) == (entity != nullptr);
    }

    // Of a list's items, the other side has either just that one or not.
    const auto* item = std::get_if<InsertItem>(&edit);
    const auto* removal = std::get_if<RemoveItem>(&edit);
    return entity != nullptr &&
           (item != nullptr ? entity->get(item->list / item->key).has_value()
                            : removal == nullptr || !entity->get(removal->list / removal->key));
}

/// Brings into both sides what was changed by hand after git had left the markers.
void keepHandEdits(Versions<std::string>& texts, const Versions<std::string>& marked, const Schema& schema) {
    const auto read = [&](const std::string& text) {
        Diagnostics ignored;
        return readScene({"", text}, schema, ignored);
    };
    const auto edited = [&](const std::string& own, const std::string& inFile, const std::string& opposite) {
        std::optional<SceneFile> side = read(own);
        const std::optional<SceneFile> present = read(inFile);
        const std::optional<SceneFile> other = read(opposite);
        if (!side || !present || !other || !side->source.aliases().empty() ||
            !present->source.aliases().empty()) {
            return own;
        }

        for (const Edit& edit : editsBetween(side->scene, present->scene)) {
            if (!comesFrom(other->scene, edit)) {
                side->scene.apply(edit);
            }
        }
        return writeScene(side->scene, schema);
    };

    texts = {texts.base, edited(texts.ours, marked.ours, texts.theirs),
             edited(texts.theirs, marked.theirs, texts.ours)};
}

/// The index is asked first, since the lines that git merged cleanly may be half of a change.
Versions<std::string> versionsOfMarked(const fs::path& file, const std::string& text, const Schema& schema) {
    std::error_code error;
    const fs::path real = fs::canonical(file, error);
    if (const Result<GitRepository> repository = GitRepository::around(real.parent_path())) {
        if (std::optional<Versions<std::string>> versions = repository->unmergedVersions(real)) {
            keepHandEdits(*versions, versionsBetweenMarkers(text).texts, schema);
            return std::move(*versions);
        }
    }

    // Against a base without entities, nothing that either side has is dropped.
    auto [texts, hasBase] = versionsBetweenMarkers(text);
    if (!hasBase) {
        texts.base = writeScene({}, {});
    }
    return texts;
}

} // namespace

MergedFile mergeSceneFiles(const Schema& base, const Versions<std::string>& texts, const fs::path& file) {
    if (const AssetKind* kind = base.assetKindOf(file.string()); kind != nullptr && kind->component) {
        return mergeObjectFiles(texts, file);
    }

    // Whatever is wrong with the project is no reason to stop.
    Diagnostics ignored;
    Game game(base, projectAround(file.parent_path(), ignored));
    const Schema& schema = game.world().schema();

    MergedFile result;
    const bool hasAncestor = texts.base.find_first_not_of("\r\n") != std::string::npos;
    const std::optional<Scene> ancestor =
        hasAncestor ? readSide(texts.base, "the ancestor", file, schema, result.problems) : std::nullopt;
    const std::optional<Scene> ours = readSide(texts.ours, "ours", file, schema, result.problems);
    const std::optional<Scene> theirs = readSide(texts.theirs, "theirs", file, schema, result.problems);

    if (!hasErrors(result.problems)) {
        const Scene merged =
            mergeBranches(ancestor ? &*ancestor : nullptr, *ours, *theirs, [&](const Scene& scene) {
                Diagnostics problems;
                trySpawn(game.world(), scene, problems);
                return problems;
            });
        result.text = writeScene(merged, schema);

        // A conflict holds its values a few levels deeper than the scene did.
        if (const std::optional<SceneFile> written =
                readScene({file.string(), result.text}, schema, result.problems)) {
            checkerFor(game.world(), merged).checkConflicts(result.problems);
            written->source.locate(result.problems);
            return result;
        }
    }

    result.text = withConflictMarkers({asUtf8(texts.base), asUtf8(texts.ours), asUtf8(texts.theirs)});
    result.isRefused = true;
    return result;
}

bool hasConflictMarkers(const fs::path& file) {
    return firstConflictMarker(readFile(file).value_or("")).has_value();
}

MergedFile mergeMarkedFile(const Schema& base, const fs::path& file) {
    const auto refusal = [&](std::string reason) {
        return MergedFile{.isRefused = true,
                          .problems = {{.file = file.string(), .message = std::move(reason)}}};
    };

    const Result<std::string> text = readFile(file);
    if (!text || !firstConflictMarker(*text)) {
        return refusal(text ? "it has no conflict markers, so there is nothing to merge"
                            : "cannot read it: " + text.error());
    }

    MergedFile merged = mergeSceneFiles(base, versionsOfMarked(file, *text, base), file);
    if (merged.isRefused) {
        // The user may have mended a side in the file.
        if (const auto [texts, hasBase] = versionsBetweenMarkers(*text); hasBase) {
            merged = mergeSceneFiles(base, texts, file);
        }
    }
    if (merged.isRefused) {
        return merged;
    }

    const Result<void> written = writeAtomically(file.string() + ".orig", *text).and_then([&] {
        return writeAtomically(file, merged.text);
    });
    return written ? merged : refusal(written.error());
}

} // namespace diorama
