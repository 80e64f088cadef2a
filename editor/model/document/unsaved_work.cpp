#include "editor/model/document/unsaved_work.h"

#include "serialization/journal_format.h"

namespace diorama {

std::vector<Revision> UnsavedWork::revisions(const Scene& now, const std::function<Scene()>& saved) const {
    std::vector<Revision> all = earlier_;
    if (Scene start = merged_ ? *merged_ : saved(); !editsBetween(start, now).empty()) {
        all.push_back({std::move(start), now});
    }
    return all;
}

void UnsavedWork::noteMerge(std::vector<Revision> revisions, const Scene& result) {
    earlier_ = std::move(revisions);
    merged_ = earlier_.empty() ? std::nullopt : std::optional(result);
}

void UnsavedWork::follow(const Rewrite& rewrite) {
    for (auto& [before, after] : earlier_) {
        before.apply(rewrite.editsFor(before));
        after.apply(rewrite.editsFor(after));
    }
    if (merged_) {
        merged_->apply(rewrite.editsFor(*merged_));
    }
}

std::string journalLinesOf(std::span<const Revision> revisions, const Scene& now) {
    std::string lines;
    for (std::size_t index = 0; index < revisions.size(); ++index) {
        const auto& [before, after] = revisions[index];
        lines += journalLine(editsBetween(before, after));

        const Edits merge =
            editsBetween(after, index + 1 < revisions.size() ? revisions[index + 1].before : now);
        if (!merge.empty()) {
            lines += journalMergeLine(merge);
        }
    }
    return lines;
}

} // namespace diorama
