#include "serialization/replay/recorder.h"

#include "assets/asset_cache.h"
#include "serialization/json/json_writer.h"
#include "serialization/replay/digests.h"
#include "serialization/storage_file.h"
#include <iomanip>

namespace diorama {

namespace {

/// A digest is taken so seldom that it looks at about this many entities for each frame.
constexpr std::size_t kEntitiesDigestedInFrame = 100;

} // namespace

Recorder::Recorder(const Project& project, const std::string& scene, std::optional<std::uint64_t> shuffleSeed,
                   WorldServices& services)
    : project_{.root = project.root, .settings = project.settings} {
    useStorageOf(project, services);
    const Result<Value> stored = services.readStorage();
    services.readStorage = [stored] { return Result<Value>(stored); };

    recording_ = {std::string(project.settings["id"].text()), scene, shuffleSeed,
                  stored.value_or(Value::object({}))};
    services.passClock = [this, pass = services.passClock](double reading) {
        const double given = pass ? pass(reading) : reading;
        recording_.frames.back().clocks.push_back(given);
        write({{"clock", given}});
        return given;
    };
}

Result<void> Recorder::writeTo(const fs::path& file) {
    std::error_code error;
    if (std::string head; fs::is_regular_file(file, error) && std::ifstream(file) >> std::setw(32) >> head &&
                          head.find(kRecordingKey) == std::string::npos) {
        return failure("'{}' exists and is no recording, so it is left alone", file.string());
    }

    path_ = file;
    file_.open(file, std::ios::binary);
    if (!file_) {
        return failure("cannot write '{}': {}", file.string(), std::generic_category().message(errno));
    }

    write({{kRecordingKey, kRecordingVersion},
           {"game", recording_.game},
           {"scene", recording_.scene},
           {"shuffle", recording_.shuffleSeed ? Value(std::to_string(*recording_.shuffleSeed)) : Value()},
           {"storage", recording_.storage}});
    noteFile(recording_.scene);
    noteFile(kProjectFileName);
    return {};
}

void Recorder::write(std::vector<Member> line) {
    if (file_.is_open()) {
        std::string text;
        appendJson(text, Value::object(std::move(line)));
        file_ << text << '\n' << std::flush;
    }
}

void Recorder::beginFrame(const World& world, double seconds) {
    std::vector<Member> members;
    for (const auto& system : world.systems()) {
        system->addHostInput(members);
    }

    const Value input = Value::object(std::move(members));
    const bool isAsBefore = input == recording_.frames.back().input;
    recording_.frames.push_back({.seconds = seconds,
                                 .input = isAsBefore ? recording_.frames.back().input : input,
                                 .edits = std::exchange(edits_, {})});
    write(isAsBefore ? std::vector<Member>{{"dt", seconds}}
                     : std::vector<Member>{{"dt", seconds}, {"input", input}});
}

void Recorder::endFrame(const World& world) {
    if (world.frame() % (1 + world.size() / kEntitiesDigestedInFrame) == 0) {
        noteDigest(world);
    }

    if (file_.is_open() &&
        std::exchange(filesRevision_, world.assets().filesRevision()) != world.assets().filesRevision()) {
        for (const std::string& path : world.assets().sources()) {
            if (hasAnyExtension(path, {".lua", ".json"})) {
                noteFile(path);
            }
        }
    }
}

void Recorder::noteFile(const std::string& path) {
    if (const auto [entry, isNew] = recording_.files.try_emplace(path); isNew) {
        entry->second = digestOfFile(project_, path);
        write({{"file", path}, {"bytes", entry->second}});
    }
}

void Recorder::noteDigest(const World& world) {
    recording_.frames.back().digest = digestOfWorld(world);
    write({{"digest", recording_.frames.back().digest}});
}

Result<void> Recorder::finish(const World& world) {
    if (recording_.frames.back().digest.empty()) {
        noteDigest(world);
    }
    return file_.bad() ? failure("'{}' is cut short, since not all of it could be written", path_.string())
                       : Result<void>();
}

} // namespace diorama
