#include "serialization/journal_format.h"

#include "engine/scene/random_ids.h"
#include "serialization/edit_json.h"
#include "serialization/json/json_writer.h"
#include "serialization/scene_reader.h"

namespace diorama {
namespace {

constexpr int kJournalVersion = 1;

/// Null unless a whole line of JSON comes next.
Value takeLine(std::string_view& text) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) {
        return {};
    }

    Diagnostics ignored;
    const SourceMap line("", std::string(text.substr(0, end)));
    text.remove_prefix(end + 1);
    return readJson(line, ignored).value_or(Value());
}

bool replayCommand(const Value& command, Scene& scene) {
    Edits edits;
    const Value listed = command["edits"];
    for (const Value& item : listed.items()) {
        Result<Edit> edit = editFromValue(item);
        if (!edit) {
            return false;
        }
        edits.push_back(std::move(*edit));
    }
    return listed.isList() && scene.apply(edits).has_value();
}

} // namespace

std::string journalStart(const JournalHead& head, std::size_t sceneBytes) {
    return jsonDocument(Value::object({{"journal", kJournalVersion},
                                       {"file", head.file.string()},
                                       {"root", head.root.string()},
                                       {"ids", Value::texts(head.ids)},
                                       {"bytes", static_cast<double>(sceneBytes)}}),
                        0);
}

std::string journalLine(const Edits& edits) {
    std::vector<Value> items(edits.size());
    std::ranges::transform(edits, items.begin(), editValue);
    return jsonDocument(Value::object({{"edits", Value::list(std::move(items))}}), 0);
}

Result<Replay> replayJournal(std::string_view journal) {
    const Value head = takeLine(journal);
    const double bytes = head["bytes"].number();
    if (head["journal"] != Value(kJournalVersion) || bytes < 0 ||
        bytes > static_cast<double>(journal.size())) {
        return failure("it is not a journal that this version reads");
    }

    Replay replay{{head["file"].text(), head["root"].text()}};
    const Value ids = head["ids"];
    for (const Value& id : ids.items()) {
        replay.head.ids.emplace_back(id.text());
    }

    RandomIds random;
    Diagnostics ignored;
    const std::string_view text = journal.substr(0, static_cast<std::size_t>(bytes));
    std::optional<SceneFile> file = readScene({"", std::string(text)}, {}, ignored,
                                              repeatingIds(replay.head.ids, [&] { return random.next(); }));
    if (!file) {
        return failure("the scene in it is damaged");
    }

    replay.before = std::move(file->scene);
    replay.after = replay.before;
    for (journal.remove_prefix(text.size()); replayCommand(takeLine(journal), replay.after);) {
    }
    return replay;
}

} // namespace diorama
