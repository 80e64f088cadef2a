#pragma once

#include "assets/files.h"
#include "engine/scene/merge.h"

namespace diorama {

// A journal is a line of JSON about the scene, then the scene's text as it was opened or saved, then a line
// of JSON for each command since, and for each change to the state that is kept beside the scene.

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

/// For the edits that took in another program's changes to the file. They are no work of the user's.
std::string journalMergeLine(const Edits& edits);

/// Each member replaces the one of its key in the state.
std::string journalStateLine(const Value& members);

struct Replay {
    JournalHead head;

    /// The work since the file last changed.
    Scene before;
    Scene after;

    /// The work before that, oldest first.
    std::vector<Revision> earlier;
    Value state;
};

/// Whether it was cut short before its first command could have begun, so that it holds no work.
bool endsWithinItsStart(std::string_view journal);

/// It goes up to the last whole command, since a crash may have cut the next one short.
Result<Replay> replayJournal(std::string_view journal);

} // namespace diorama
