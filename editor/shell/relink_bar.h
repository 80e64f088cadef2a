#pragma once

#include "editor/source/current_source.h"
#include "serialization/references.h"

#include <QFrame>

class QLabel;

namespace diorama {

/// Shows itself when files that the scene misses have turned up elsewhere in the project.
class RelinkBar final : public QFrame {
    Q_OBJECT

public:
    explicit RelinkBar(CurrentSource& source);

Q_SIGNALS:
    void accepted(const diorama::Moves& moves);

private:
    void lookForMoves(const Diagnostics& problems);
    std::optional<std::string> newPathOf(const fs::path& missing) const;

    CurrentSource& source_;
    QLabel* text_;
    Moves offered_;
    Moves declined_;

    /// As the scene's files were while they existed. A move keeps the stamp, so it gives away a renamed file.
    std::map<fs::path, FileStamp> lastSeen_;
};

} // namespace diorama
