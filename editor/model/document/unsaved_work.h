#pragma once

#include "engine/scene/merge.h"
#include "serialization/rewrite.h"

namespace diorama {

/// The user's edits since a scene was last saved, kept apart from what other programs have changed in its
/// file meanwhile. Each new version of the file gets just those edits, so a visit to another branch leaves no
/// trace.
class UnsavedWork {
public:
    /// Whether the file has changed under unsaved edits. Until then, the work is all that differs from the
    /// file.
    bool wasMerged() const { return merged_.has_value(); }

    /// All of it, up to the scene as it is `now`. `saved` is asked only if it was never merged.
    std::vector<Revision> revisions(const Scene& now, const std::function<Scene()>& saved) const;

    /// After those revisions were made to another version of the file, with this result.
    void noteMerge(std::vector<Revision> revisions, const Scene& result);

    void follow(const Rewrite& rewrite);

private:
    std::vector<Revision> earlier_;
    std::optional<Scene> merged_;
};

/// The lines of a journal that lead from the start of the first revision, through each, to `now`.
std::string journalLinesOf(std::span<const Revision> revisions, const Scene& now);

} // namespace diorama
