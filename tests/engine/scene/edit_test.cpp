#include "serialization/edit_json.h"
#include "serialization/scene_writer.h"
#include "tests/support/random_edits.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace diorama {
namespace {

Scene family() {
    return sceneOf("{'id': 'a'}, {'id': 'b', 'parent': 'a'}, {'id': 'c', 'parent': 'a'}, {'id': 'd'}");
}

std::string refusalOf(const Edit& edit) {
    Scene scene = family();
    const Result<Edit> outcome = scene.apply(edit);
    return outcome || outlineOf(scene) != "a(b c) d" ? "(it changed the scene)" : outcome.error();
}

} // namespace

class EditTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void insertsMovesAndRemovesByName() {
        Scene scene = family();

        QVERIFY(scene.apply(InsertEntity{{{{.id = "e"}, "a"}, {{.id = "f"}, "e"}}, "c"}));
        QCOMPARE(outlineOf(scene), "a(b e(f) c) d");
        QVERIFY(scene.apply(MoveEntity{"d", "e", "f"}));
        QCOMPARE(outlineOf(scene), "a(b e(d f) c)");
        QVERIFY(scene.apply(RemoveEntity{"e"}));
        QCOMPARE(outlineOf(scene), "a(b c)");
    }

    void refusesWhatWouldBreakTheTree() {
        QCOMPARE(refusalOf(MoveEntity{"a", "b"}), "'a' cannot go inside itself");
        QCOMPARE(refusalOf(MoveEntity{"b", "a", "d"}), "there is no sibling with the id 'd'");
        QCOMPARE(refusalOf(InsertEntity{{{{.id = "e"}}, {{.id = "b"}, "e"}}}), "the id 'b' is taken");
        QCOMPARE(refusalOf(InsertEntity{{{{.id = "x/y"}}}}), "'x/y' cannot be an id");
        QCOMPARE(refusalOf(RemoveEntity{"z"}), "there is no entity with the id 'z'");
    }

    void aListOfEditsIsAllOrNothing() {
        Scene scene = family();

        QVERIFY(!scene.apply(Edits{RemoveEntity{"b"}, MoveEntity{"d", "c"}, RemoveEntity{"b"}}));
        QCOMPARE(outlineOf(scene), "a(b c) d");
    }

    void listItemsKeepTheirKeysWhenOthersGo() {
        Scene scene = sceneOf("{'id': 'a', 'components': {'script': [{'x': 1}, {'x': 2}]}}");

        QVERIFY(scene.apply(RemoveItem{"a", componentPath("script"), "0"}));
        QVERIFY(scene.apply(SetValue{"a", {kComponentsKey, "script", "1", "x"}, Value(5)}));
        QCOMPARE(scene.find("a")->components["script"], json("[{'x': 5, 'key': '1'}]"));
    }

    void everyInverseRestoresTheSavedBytes() {
        const Schema schema = builtinSchema();

        QVERIFY(rc::check([&](const std::vector<std::uint64_t>& seeds) {
            Scene scene = family();
            std::vector<std::pair<Edit, std::string>> history;
            for (const std::uint64_t seed : seeds) {
                const std::string before = writeScene(scene, schema);
                if (const Result<Edit> inverse = scene.apply(editFrom(seed))) {
                    history.emplace_back(*inverse, before);
                } else {
                    RC_ASSERT(writeScene(scene, schema) == before);
                }
            }

            for (; !history.empty(); history.pop_back()) {
                // Through JSON, which must lose nothing of an edit.
                scene.apply(editFromValue(editValue(history.back().first)).value()).value();
                RC_ASSERT(writeScene(scene, schema) == history.back().second);
            }
        }));
    }

    void everyEditHasAJsonForm() {
        for (std::uint64_t seed = 0; seed < 300; ++seed) {
            QCOMPARE(editFromValue(editValue(editFrom(seed))).value(), editFrom(seed));
        }
        QVERIFY(!editFromValue(json("{'do': 'dance', 'id': 'a'}")));
    }
};

} // namespace diorama

DIORAMA_SUITE(EditTest)
#include "edit_test.moc"
