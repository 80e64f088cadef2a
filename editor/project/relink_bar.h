#pragma once

#include "editor/model/current_source.h"
#include "editor/widgets/notice_bar.h"
#include "serialization/references.h"

#include <set>

namespace diorama {

/// Shows itself when files that the scene misses have turned up elsewhere in the project.
class RelinkBar final : public NoticeBar {
    Q_OBJECT

public:
    explicit RelinkBar(CurrentSource& source);

Q_SIGNALS:
    void accepted(const diorama::Moves& moves);

private:
    void lookForMoves(const Diagnostics& problems);

    /// Those of the scene's files that are gone, and that a problem names.
    std::vector<fs::path> missingFiles();

    Moves newPathsOf(const std::vector<fs::path>& missing) const;

    CurrentSource& source_;
    Moves offered_;
    Moves declined_;

    /// As the scene's files were while they existed. A move keeps the stamp, so it gives away a renamed file.
    std::map<fs::path, FileStamp> lastSeen_;

    /// What the last look went by. Most edits change neither, and so cost no look at the disk.
    std::set<std::string> quoted_;
    std::optional<std::uint64_t> filesRevision_;
};

} // namespace diorama
