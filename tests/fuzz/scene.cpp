#include "engine/builtin_schema.h"
#include "engine/world/mirror.h"
#include "serialization/game.h"
#include "serialization/json/quick_reader.h"
#include "serialization/scene_writer.h"
#include "tests/fuzz/targets.h"

#include <stdexcept>

namespace diorama {

void fuzzScene(std::string_view bytes) {
    static const Schema schema = builtinSchema();

    Diagnostics diagnostics;
    const SourceMap source("", std::string(bytes));
    if (const std::optional<Value> quick = readQuickly(source, {});
        quick && (quick != readCarefully(source, diagnostics) || !diagnostics.empty())) {
        throw std::logic_error("the two readers disagree");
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
