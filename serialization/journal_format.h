#pragma once

#include "assets/files.h"
#include "engine/scene/scene.h"

namespace diorama {

// A journal is a line of JSON about the scene, then the scene's text as it was opened or saved, then a line
// of JSON for each command since.

struct JournalHead {
    /// Empty for a scene that was never saved.
    fs::path file;
    fs::path root;

    /// Those that were made up for entities which have none in the text.
    std::vector<std::string> ids;
};

/// The first line, for a scene whose text has that size.
std::string journalStart(const JournalHead& head, std::size_t sceneBytes);
std::string journalLine(const Edits& edits);

struct Replay {
    JournalHead head;
    Scene before;
    Scene after;
};

/// It goes up to the last whole command, since a crash may have cut the next one short.
Result<Replay> replayJournal(std::string_view journal);

} // namespace diorama
