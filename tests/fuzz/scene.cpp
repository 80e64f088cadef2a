#include "engine/builtin_schema.h"
#include "engine/world/mirror.h"
#include "serialization/game.h"
#include "serialization/json/quick_reader.h"
#include "serialization/scene_writer.h"
#include "tests/fuzz/targets.h"

#include "serialization/json/piece_reader.h"
#include <stdexcept>

namespace diorama {

namespace {

/// In pieces so small that any input is cut.
std::optional<Value> readInSmallPieces(std::string_view text) {
    std::array<std::vector<Value>, PieceSink::kLanes> lanes;
    std::vector<Value> items;
    const auto take = [&](std::size_t lane, const Value& item) { lanes.at(lane).push_back(item); };
    const auto finish = [&](std::size_t lane) {
        std::ranges::move(std::exchange(lanes.at(lane), {}), std::back_inserter(items));
    };

    const std::optional<Value> top = readInPieces(
        bytesOf(text), {"entities", take, finish, [](std::size_t /*bytes*/) {}, 16 + text.size() % 50});
    return top && (*top)["entities"].isList() ? top->with("entities", Value::list(items)) : top;
}

} // namespace

void fuzzScene(std::string_view bytes) {
    static const Schema schema = builtinSchema();

    Diagnostics diagnostics;
    const SourceMap source("", std::string(bytes));
    if (const std::optional<Value> quick = readQuickly(source, {});
        quick && (quick != readCarefully(source, diagnostics) || !diagnostics.empty())) {
        throw std::logic_error("the two readers disagree");
    }

    if (const std::optional<Value> cut = readInSmallPieces(source.text());
        cut && cut != readQuickly(source, {})) {
        throw std::logic_error("reading in pieces gives something else");
    }

    std::optional<SceneFile> file = readScene({"a.scene.json", std::string(bytes)}, schema, diagnostics);
    if (!file) {
        if (!hasErrors(diagnostics)) {
            throw std::logic_error("a file is refused without a reason");
        }
        return;
    }

    const std::string saved = writeScene(file->scene, schema);
    const std::optional<SceneFile> again = readScene({"a.scene.json", saved}, schema, diagnostics);
    if (!again || again->scene.size() < file->scene.size()) {
        throw std::logic_error("what was saved does not open whole");
    }

    Game game(schema, {.root = "/no files"});
    Diagnostics problems = Mirror(file->scene, game.world()).problems();
    file->source.locate(problems);
}

} // namespace diorama
