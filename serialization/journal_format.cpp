#include "serialization/journal_format.h"

#include "assets/parallel.h"
#include "assets/utf8.h"
#include "engine/scene/random_ids.h"
#include "serialization/edit_json.h"
#include "serialization/json/json_writer.h"
#include "serialization/scene_reader.h"
#include <fmt/ranges.h>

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
    const SourceMap line("", validUtf8(text.substr(0, end)));
    text.remove_prefix(end + 1);

    // A command wraps a few levels round values that may be as deep as a scene allows.
    constexpr std::size_t kDeepestCommand = kDeepestNesting + 8;
    const std::optional<Value> value = readJson(line, ignored);
    return value ? *value : readCarefully(line, ignored, {}, kDeepestCommand).value_or(Value());
}

/// A path need not be text, and is then written as its bytes.
Value pathValue(const fs::path& path) {
    if (isUtf8(path.string())) {
        return path.string();
    }

    std::vector<Value> bytes;
    for (const char byte : path.string()) {
        bytes.emplace_back(int{static_cast<unsigned char>(byte)});
    }
    return Value::list(std::move(bytes));
}

fs::path pathFrom(const Value& value) {
    std::string path(value.text());
    for (const Value& byte : value.items()) {
        path += static_cast<char>(static_cast<unsigned char>(std::clamp(byte.number(), 0.0, 255.0)));
    }
    return path;
}

Value commandValue(const Edits& edits) {
    std::vector<Value> items(edits.size());
    std::ranges::transform(edits, items.begin(), editValue);
    return Value::object({{"edits", Value::list(std::move(items))}});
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

bool replayLine(const Value& line, Replay& replay) {
    if (const Value* state = line.find("state")) {
        for (const auto& [key, value] : state->members()) {
            replay.state = replay.state.with(key, value);
        }
        return true;
    }
    if (!line["fromDisk"].flag()) {
        return replayCommand(line, replay.after);
    }

    Scene merged = replay.after;
    if (!replayCommand(line, merged)) {
        return false;
    }
    replay.earlier.push_back({std::exchange(replay.before, merged), std::exchange(replay.after, merged)});
    return true;
}

} // namespace

std::string journalStart(const JournalHead& head, std::size_t sceneBytes) {
    return jsonDocument(Value::object({{"journal", kJournalVersion},
                                       {"file", pathValue(head.file)},
                                       {"root", pathValue(head.root)},
                                       {"ids", Value::texts(head.ids)},
                                       {"bytes", static_cast<double>(sceneBytes)}}),
                        0);
}

std::string journalLine(const Edits& edits) {
    // A step of a hundred thousand edits is written on all threads, and never held as one value.
    constexpr std::size_t kEditsInRun = 2048;
    std::vector<std::string> runs((edits.size() + kEditsInRun - 1) / kEditsInRun);
    forEachInParallel(runs.size(), [&](std::size_t run) {
        for (std::size_t i = run * kEditsInRun; i < std::min(edits.size(), (run + 1) * kEditsInRun); ++i) {
            if (i > 0) {
                runs[run] += ", ";
            }
            appendJson(runs[run], editValue(edits[i]));
        }
    });
    return fmt::format("{{\"edits\": [{}]}}\n", fmt::join(runs, ""));
}

std::string journalMergeLine(const Edits& edits) {
    return jsonDocument(commandValue(edits).with("fromDisk", true), 0);
}

std::string journalStateLine(const Value& members) {
    return jsonDocument(Value::object({{"state", members}}), 0);
}

bool endsWithinItsStart(std::string_view journal) {
    if (journal.find('\n') == std::string_view::npos) {
        return true;
    }

    const Value head = takeLine(journal);
    return head["journal"] == Value(kJournalVersion) &&
           head["bytes"].number() > static_cast<double>(journal.size());
}

Result<Replay> replayJournal(std::string_view journal) {
    const Value head = takeLine(journal);
    const double bytes = head["bytes"].number();
    if (head["journal"] != Value(kJournalVersion) || bytes < 0 ||
        bytes > static_cast<double>(journal.size())) {
        return failure("it is not a journal that this version reads");
    }

    Replay replay{{pathFrom(head["file"]), pathFrom(head["root"])}};
    const Value ids = head["ids"];
    for (const Value& id : ids.items()) {
        replay.head.ids.emplace_back(id.text());
    }

    RandomIds random;
    Diagnostics ignored;
    const std::string_view text = journal.substr(0, static_cast<std::size_t>(bytes));
    std::optional<SceneFile> file = readScene({"", validUtf8(text)}, {}, ignored,
                                              repeatingIds(replay.head.ids, [&] { return random.next(); }));
    if (!file) {
        return failure("the scene in it is damaged");
    }

    replay.before = std::move(file->scene);
    replay.after = replay.before;
    journal.remove_prefix(text.size());
    while (replayLine(takeLine(journal), replay)) {
    }
    return replay;
}

} // namespace diorama
