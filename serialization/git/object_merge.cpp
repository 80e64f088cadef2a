#include "serialization/git/object_merge.h"

#include "assets/json_strings.h"
#include "engine/scene/merge_values.h"
#include "serialization/json/conflict_markers.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/member_edits.h"

namespace diorama {
namespace {

Names commentTextsOf(std::string_view json) {
    Names texts;
    for (JsonComment& comment : commentsIn(json, {})) {
        texts.push_back(std::move(comment.text));
    }
    return texts;
}

/// The text, which holds `from`, with its members made those of `to`.
std::string turnedInto(std::string text, const Value& from, const Value& to) {
    for (const Value* side : {&from, &to}) {
        for (const Member& member : side->members()) {
            if (from[member.key] != to[member.key]) {
                text = withMemberSet(text, member.key, to[member.key]);
            }
        }
    }
    return text;
}

} // namespace

MergedFile mergeObjectFiles(const Versions<std::string>& texts, const fs::path& file) {
    MergedFile result;
    const bool hasAncestor = texts.base.find_first_not_of("\r\n") != std::string::npos;
    const Versions<SourceMap> sources{{file.string(), hasAncestor ? texts.base : "{}"},
                                      {file.string(), texts.ours},
                                      {file.string(), texts.theirs}};
    const auto read = [&](const SourceMap& source) {
        const MaybeValue value = readJson(source, result.problems);
        if (value && !value->isObject()) {
            result.problems.push_back(source.errorAt(0, "expected an object, found " + describe(*value)));
        }
        return value;
    };

    const Versions<MaybeValue> values{read(sources.base), read(sources.ours), read(sources.theirs)};
    if (hasErrors(result.problems)) {
        result.text = withConflictMarkers({std::string(sources.base.text()), std::string(sources.ours.text()),
                                           std::string(sources.theirs.text())});
        result.isRefused = true;
        return result;
    }

    std::vector<Conflict> conflicts;
    const Value forUs = mergeValues(values, {}, {}, conflicts).value_or(Value());
    Value forThem = forUs;
    for (const Conflict& conflict : conflicts) {
        forThem = withValueAt(forThem, conflict.path, conflict.theirs);
        result.problems.push_back({.file = file.string(),
                                   .path = conflict.path,
                                   .message = "a merge conflict: both sides have changed it",
                                   .fix = "keep one side of the conflict markers"});
    }

    // The text is that of the side which has changed the comments.
    const Versions<Names> comments{commentTextsOf(sources.base.text()), commentTextsOf(sources.ours.text()),
                                   commentTextsOf(sources.theirs.text())};
    const auto inOurText = [&](const Value& merged) {
        return turnedInto(std::string(sources.ours.text()), *values.ours, merged);
    };
    const auto inTheirText = [&](const Value& merged) {
        return turnedInto(std::string(sources.theirs.text()), *values.theirs, merged);
    };
    const bool haveOwnComments = comments.theirs != comments.base && comments.theirs != comments.ours;

    const std::string ours =
        haveOwnComments && comments.ours == comments.base ? inTheirText(forUs) : inOurText(forUs);
    const std::string theirs = haveOwnComments ? inTheirText(forThem) : inOurText(forThem);
    result.text = ours == theirs ? ours : withDifferenceMarked(ours, theirs);
    if (ours != theirs && conflicts.empty()) {
        result.problems.push_back(
            {.file = file.string(), .message = "a merge conflict: both sides have changed the comments"});
    }
    return result;
}

} // namespace diorama
