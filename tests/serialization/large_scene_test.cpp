#include "serialization/json/piece_reader.h"
#include "serialization/json/quick_reader.h"
#include "serialization/reports.h"
#include "serialization/scene_writer.h"
#include "tests/support/many.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"
#include <rapidcheck.h>

namespace diorama {
namespace {

/// Over a megabyte, from which a scene is read in pieces.
std::string crowdOfBoxes() {
    return manyEntities(6000, [](int number) {
        return fmt::format(
            "{{'id': 'e{0}', 'name': 'Box {0}', {1}'policies': ['render'], 'components': {{'transform': "
            "{{'position': [{0}, -0.25, 1e2]}}, "
            "'material': {{'roughness': 0.{2}, 'enabled': {3}}}, 'mesh': {{'source': 'builtin:box'}}}}}}",
            number, number > 0 ? fmt::format("'parent': 'e{}', ", (number - 1) / 7) : "", number % 5,
            number % 3 > 0);
    });
}

/// A comment leaves a text to the reader that takes it as a whole.
std::string withComment(const std::string& text) {
    return text + "//";
}

/// The value that reading in pieces of that size gives, with its items put back.
std::optional<Value> readCutUp(std::string_view text, std::size_t pieceBytes) {
    std::array<std::vector<Value>, PieceSink::kLanes> lanes;
    std::vector<Value> items;
    const std::optional<Value> top = readInPieces(
        bytesOf(text), {"l", [&](std::size_t lane, const Value& item) { lanes.at(lane).push_back(item); },
                        [&](std::size_t lane) {
                            std::ranges::move(std::exchange(lanes.at(lane), {}), std::back_inserter(items));
                        },
                        [](std::size_t /*bytes*/) {}, pieceBytes});
    return top && (*top)["l"].isList() ? top->with("l", Value::list(items)) : top;
}

} // namespace

class LargeSceneTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void piecesGiveWhatTheWholeDoesOrNothing() {
        const std::string whole =
            jsonText("{'k': 1, 'l': [{'a': 1}, {'a': [{'a': 2},{'a': 3}]}, {'a': '}'}, {'a': '}'}, {'a': "
                     "'}'}, {'a': '}x'}, 5, {'b': 1}, {'a': {}}], 'm': [{'a': 4}, {'a': 5}]}");
        QVERIFY(rc::check(
            [&](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& changes, std::uint8_t size) {
                constexpr std::string_view kLetters = ",:[]{}\" lak";
                for (const auto& [place, letter] : changes) {
                    std::string text = whole;
                    text[place % text.size()] = kLetters[letter % kLetters.size()];
                    Diagnostics problems;
                    const std::optional<Value> cut = readCutUp(text, 1 + size % 60);
                    RC_ASSERT(!cut || (cut == readCarefully({"", text}, problems) && problems.empty()));
                }
            }));
    }

    void theUsualLayoutsAreReadInPieces() {
        for (const char* gap : {"", " ", "\n", "\r\n\t"}) {
            const std::string items =
                manyEntities(200, [&](int number) { return fmt::format("{}{{'a': {}}}", gap, number); });
            const std::string text = jsonText(
                "\xEF\xBB\xBF{'l': [" +
                QString::fromStdString(items).remove(",\n").replace("}", "},").toStdString() + "1], 'z': 2}");
            QCOMPARE(readCutUp(text, 64).value(), readQuickly({"", text}, {}).value());
        }
    }

    void aLargeSceneReadsAndPlaysAsItWouldInOneGo() {
        const std::string odd =
            "{'id': 'early', 'parent': 'late', 'Policies': ['Light']},\n" + crowdOfBoxes() +
            "{'id': 'late', 'parent': 'e17', 'policies': ['script'], 'components': {'script': [{'source': "
            "'a.lua', 'properties': {'to': {'entity': 'early'}}}]}},\n"
            "{'id': 'plain', 'policies': ['script'], 'components': {'script': [{'source': 'a.lua'}]}},\n"
            "{'name': 'no id', 'policies': ['render'], 'components': {'mesh': {'sorce': 1}}},\n{'id': 'i', "
            "'prefab': 'p.scene.json'}";
        const Playing::Files files{{"a.lua", "return {properties = {to = {type = 'entity'}}, onStart = "
                                             "function(self) print(self.to and self.to.id) end}"},
                                   {"p.scene.json", sceneText("{'id': 'm', 'policies': ['render']}")}};
        Playing inPieces(odd, files);
        Playing whole(odd + "/**/", files);

        QCOMPARE(inPieces.run(), whole.run());
        QVERIFY(dumpJson(inPieces.world()) == dumpJson(whole.world()));
        QCOMPARE(inPieces.problems(), whole.problems());
        VERIFY_CONTAINS(inPieces.problems(), "main.scene.json:6005:");
    }

    void theAssetsOfALargeSceneArePreloaded() {
        Names preloaded;
        Schema schema = builtinSchema();
        schema.assetKinds.find("texture")->preload = [&](const World& /*world*/, std::string_view path) {
            preloaded.emplace_back(path);
            return std::shared_ptr<const void>();
        };

        const std::string textured =
            "'policies': ['render'], 'components': {'material': {'texture': 'a.png'}}";
        const Playing game(crowdOfBoxes() + "{'id': 'a', " + textured + "}, {'id': 'b', " + textured + "}",
                           {}, schema);
        QCOMPARE(preloaded, Names{"a.png"});
    }

    void faultsInALargeSceneAreFoundAsInASmallOne() {
        const Schema schema = builtinSchema();
        for (const char* fault :
             {"{'id': 'e5'}", "{'id': 7}", "{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}",
              "{'id': 'a', 'parent': 'a'}", "3", "{'id': 'a', 'id': 'b'}", "{'id': 'a'} {'id': 'b'}"}) {
            const std::string text = sceneText(crowdOfBoxes() + fault);
            const auto outcomeOf = [&](const std::string& bytes) {
                Diagnostics problems;
                const std::optional<SceneFile> file = readScene({"a", bytes}, schema, problems);
                return textOf(problems) + (file ? writeScene(file->scene, schema) : "");
            };
            const std::string cut = outcomeOf(text);
            QVERIFY2(outcomeOf(withComment(text)) == cut, fault);

            const Playing game(crowdOfBoxes() + fault, {});
            VERIFY_CONTAINS(game.problems(), "main.scene.json:6002:");
        }
    }

    void aLargeSceneIsSavedAsItWasRead() {
        const Schema schema = builtinSchema();
        const std::string saved = writeScene(sceneOf(crowdOfBoxes()), schema);
        Diagnostics problems;
        const Scene again = readScene({"", saved}, schema, problems).value().scene;
        QCOMPARE(again.size(), 6000U);
        QCOMPARE(again.find("e5997")->components,
                 json("{'transform': {'position': [5997, -0.25, 100]}, 'mesh': {'source': 'builtin:box'}, "
                      "'material': {'enabled': false, 'roughness': 0.2}}"));
        QVERIFY(writeScene(again, schema) == saved);
    }
};

} // namespace diorama

DIORAMA_SUITE(LargeSceneTest)

#include "large_scene_test.moc"
