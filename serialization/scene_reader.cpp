#include "serialization/scene_reader.h"

#include "assets/json_strings.h"
#include "engine/scene/check.h"
#include "engine/scene/conflict.h"
#include "serialization/migrations.h"
#include "serialization/spelling.h"
#include "starter.scene.json.h"

#include "engine/world/staging.h"
#include "serialization/json/piece_reader.h"
#include "serialization/scene_assembler.h"
#include <algorithm>
#include <fstream>

namespace diorama {
namespace {

/// A smaller text is read in one go.
constexpr std::size_t kLargeText = 1 << 20;

/// Gives the top of the text. After nothing, whoever took the entities has to start over.
std::optional<Value> assembleInPieces(const ByteSource& bytes, std::size_t size, const Schema& schema,
                                      const std::function<void(EntityReader&)>& finish,
                                      const Progress& progress) {
    std::vector<EntityReader> lanes(PieceSink::kLanes, EntityReader(schema));
    return readInPieces(bytes,
                        {"entities", [&](std::size_t lane, const Value& item) { lanes[lane].read(item); },
                         [&](std::size_t lane) { finish(lanes[lane]); },
                         [&](std::size_t done) { progress.tellNow(done, size); }});
}

std::optional<Value> assembleWhole(const SourceMap& source, const Schema& schema, SceneAssembler& assembler,
                                   Diagnostics& diagnostics, const Progress& progress) {
    EntityReader reader(schema);
    const auto take = [&](const Value& item, std::size_t offset) {
        reader.read(item);
        assembler.take(reader);
        progress.tell(offset, source.text().size());
    };

    assembler.startOver();
    return readJson(source, diagnostics, {"entities", take, [&] { assembler.startOver(); }});
}

std::optional<SceneFile> finishScene(Value top, SceneAssembler& assembler, SourceMap& source,
                                     const Schema& schema, Diagnostics& diagnostics) {
    // Under a key in another letter case, the entities have not been taken yet.
    top = respellKeys(top, std::to_array<std::string_view>({"diorama", "entities", kConflictsKey}))
              .value_or(top);
    const Value untaken = top["entities"];
    EntityReader reader(schema);
    for (const Value& item : untaken.items()) {
        reader.read(item);
    }
    assembler.take(reader);

    if (top.find("diorama") == nullptr && top.find("entities") == nullptr) {
        const bool isModel = top.find("asset") != nullptr;
        diagnostics.push_back(
            source.errorAt(0, "this is not a scene, which is an object with \"diorama\" and \"entities\"",
                           isModel ? "it looks like a glTF model: name it as a mesh's source" : ""));
        return std::nullopt;
    }

    Scene scene = assembler.finish(top);
    if (const Value version = top["diorama"]; isReadableVersion(version)) {
        if (const Result<void> migrated = migrate(scene, static_cast<int>(version.number())); !migrated) {
            diagnostics.push_back(source.errorAt(0, migrated.error()));
            return std::nullopt;
        }
    }

    source.locate(diagnostics);
    return SceneFile{std::move(scene), std::move(source), assembler.isRespelt()};
}

} // namespace

std::optional<SceneFile> readScene(SourceMap source, const Schema& schema, Diagnostics& diagnostics,
                                   const IdMaker& makeId, const Progress& progress) {
    SceneAssembler assembler(source, diagnostics, makeId);
    std::optional<Value> top;
    if (const std::string_view text = source.text(); text.size() > kLargeText) {
        top = assembleInPieces(
            bytesOf(text), text.size(), schema, [&](EntityReader& lane) { assembler.take(lane); }, progress);
    }

    if (!top) {
        top = assembleWhole(source, schema, assembler, diagnostics, progress);
        if (top) {
            assembler.noteComments(commentsIn(source.text(), "entities"));
        }
    }
    return top ? finishScene(std::move(*top), assembler, source, schema, diagnostics) : std::nullopt;
}

std::optional<SceneFile> streamSceneFile(const fs::path& file, const Schema& schema, Staging& staging,
                                         Diagnostics& diagnostics) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error || size <= kLargeText || size >= kLargestFile) {
        return readSceneFile(file, schema, diagnostics);
    }

    std::ifstream stream(file, std::ios::binary);
    const auto bytes = [&](std::span<char> buffer) {
        return static_cast<std::size_t>(stream.read(buffer.data(), std::ssize(buffer)).gcount());
    };

    SourceMap source = SourceMap::unread(file);
    const IdMaker counters;
    SceneAssembler assembler(source, diagnostics, counters);
    const auto finish = [&](EntityReader& lane) {
        for (WrittenEntity& written : lane.entities()) {
            if (!written.stray && staging.take(written.entity)) {
                lane.clearValuesOf(written.entity);
            }
        }
        assembler.take(lane);
    };
    std::optional<Value> top = assembleInPieces(bytes, static_cast<std::size_t>(size), schema, finish, {});

    // A migration needs the data as it was written.
    if (!top || (*top)["diorama"] != Value(kFormatVersion)) {
        assembler.startOver();
        staging.startOver();
        return readSceneFile(file, schema, diagnostics);
    }
    return finishScene(std::move(*top), assembler, source, schema, diagnostics);
}

std::optional<SceneFile> readSceneFile(const fs::path& file, const Schema& schema, Diagnostics& diagnostics,
                                       const IdMaker& makeId, const Progress& progress) {
    std::optional<SourceMap> source = readSource(file, diagnostics);
    return source ? readScene(std::move(*source), schema, diagnostics, makeId, progress) : std::nullopt;
}

Scene starterScene(const IdMaker& makeId) {
    Diagnostics none;
    return readScene({"", kStarterSceneJson}, {}, none, makeId).value().scene;
}

std::vector<std::string> madeUpIds(const SourceMap& source) {
    std::vector<std::string> ids;
    for (const auto& [id, item] : source.aliases()) {
        ids.push_back(id);
    }
    std::ranges::sort(ids, {}, [&](const std::string& id) { return source.aliases().at(id); });
    return ids;
}

IdMaker repeatingIds(std::vector<std::string> ids, IdMaker otherwise) {
    return [ids = std::move(ids), otherwise = std::move(otherwise), next = std::size_t{0}]() mutable {
        return next < ids.size() ? ids[next++] : otherwise();
    };
}

} // namespace diorama
