#include "serialization/replay/recording.h"

#include "serialization/json/json_reader.h"
#include <charconv>

namespace diorama {

namespace {

constexpr double kLongestRecordedStep = 3600;

Result<void> takeHead(const Value& line, Recording& recording) {
    if (!line[kRecordingKey].isNumber()) {
        return failure("this is no recording; 'diorama run --record FILE' makes one");
    }
    if (line[kRecordingKey].number() > kRecordingVersion) {
        return failure("it was recorded by a newer Diorama");
    }
    if (!line["scene"].isText() || !line["storage"].isObject()) {
        return failure("the recording is damaged: it lacks its scene or its storage");
    }

    recording.game = line["game"].text();
    recording.scene = line["scene"].text();
    recording.storage = line["storage"];
    if (const Value seed = line["shuffle"]; seed.isText()) {
        std::from_chars(seed.text().begin(), seed.text().end(), recording.shuffleSeed.emplace());
    }
    return {};
}

Result<void> takeLine(const Value& line, Recording& recording) {
    if (const Value seconds = line["dt"];
        seconds.isNumber() && seconds.number() >= 0 && seconds.number() <= kLongestRecordedStep) {
        recording.frames.push_back(
            {seconds.number(), line["input"].isObject() ? line["input"] : recording.frames.back().input});
    } else if (line["clock"].isNumber()) {
        recording.frames.back().clocks.push_back(line["clock"].number());
    } else if (line["digest"].isText()) {
        recording.frames.back().digest = line["digest"].text();
    } else if (line["file"].isText() && line["bytes"].isText()) {
        recording.files.emplace(line["file"].text(), line["bytes"].text());
    } else {
        return failure("the recording is damaged after frame {}; delete this line and all that follow to "
                       "replay it so far",
                       recording.lastFrame());
    }
    return {};
}

} // namespace

std::optional<Recording> readRecording(const fs::path& file, Diagnostics& diagnostics) {
    const std::optional<SourceMap> source = readSource(file, diagnostics);
    if (!source) {
        return std::nullopt;
    }

    Recording recording;
    std::string_view rest = source->text();
    for (int number = 1; number == 1 || !rest.empty(); ++number) {
        const std::size_t end = rest.find('\n');
        const std::string_view text = rest.substr(0, end);
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));

        Diagnostics ignored;
        const std::optional<Value> line = readJson(SourceMap("", std::string(text)), ignored);
        const bool isBlank = text.find_first_not_of(" \t\r") == std::string_view::npos;
        if (number > 1 && (isBlank || (!line && end == std::string_view::npos))) {
            continue;
        }

        if (const Result<void> taken = (number == 1 ? takeHead : takeLine)(line.value_or(Value()), recording);
            !taken) {
            diagnostics.push_back(
                {.file = source->file(), .line = number, .column = 1, .message = taken.error()});
            return std::nullopt;
        }
    }
    return recording;
}

} // namespace diorama
