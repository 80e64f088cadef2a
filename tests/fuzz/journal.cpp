#include "engine/scene/merge.h"
#include "serialization/journal_format.h"
#include "tests/fuzz/targets.h"

#include <stdexcept>

namespace diorama {

void fuzzJournal(std::string_view bytes) {
    Result<Replay> replay = replayJournal(bytes);
    if (!replay) {
        return;
    }

    // As recovering does.
    describeChanges(replay->before, replay->after);
    const Scene merged = mergeScenes(replay->before, replay->after, replay->before);
    if (!replay->before.apply(editsBetween(replay->before, merged))) {
        throw std::logic_error("the work cannot be restored");
    }
}

} // namespace diorama
