#include "serialization/game.h"
#include "serialization/json/json_writer.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QStringEncoder>
#include <rapidcheck.h>

namespace diorama {
namespace {

std::string saved(const std::string& text) {
    Diagnostics diagnostics;
    const std::optional<SceneFile> file = readScene({"a.scene.json", text}, builtinSchema(), diagnostics);
    return file ? writeScene(file->scene, builtinSchema()) : textOf(diagnostics);
}

/// All that reading and spawning the text report.
std::string problemsInText(const std::string& text) {
    const Schema schema = builtinSchema();
    const Folder folder;
    writeSquare(folder, "models/");

    Diagnostics diagnostics;
    if (const std::optional<SceneFile> file =
            readScene({"a.scene.json", text}, builtinSchema(), diagnostics)) {
        Game(schema, {.root = folder.path()}).spawnScene(*file, diagnostics);
    }
    return textOf(diagnostics);
}

constexpr const char* kCanonical = R"({
  "diorama": 1,
  "entities": [
    {
      "id": "p",
      "name": "Räume\t1",
      "active": false
    },
    {
      "id": "c",
      "parent": "p",
      "policies": ["render"],
      "components": {
        "transform": {"position": [0.1, 0, 1000], "scale": [1, 1, 1]},
        "mesh": {"enabled": false, "source": "builtin:cone"}
      }
    }
  ]
}
)";

} // namespace

class SceneFileTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void savesInCanonicalForm() {
        const std::string untidy = "\xEF\xBB\xBF" + jsonText(R"({'entities': [
            {'components': {'mesh': {'source': 'builtin:cone', 'enabled': false},
                            'transform': {'scale': [1.0, 1, 1], 'position': [0.10, 0.0, 1e3]}},
             'policies': ['render'], 'active': true, 'parent': 'p', 'id': 'c'},
            {'active': false, 'name': 'R\u00e4ume\u00091', 'id': 'p'}], 'diorama': 1})") +
                                   "\r\n";

        QCOMPARE(saved(untidy), kCanonical);
        QCOMPARE(saved(kCanonical), kCanonical);
    }

    void utf16ReadsAsUtf8Does() {
        const QString text = QString::fromUtf8(kCanonical).replace("Räume", "门🚪");
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
            QCOMPARE(saved(bytes.toStdString()), text.toStdString());
        }
    }

    void otherEncodingsAreNamed() {
        const QByteArray wide =
            QStringEncoder(QStringEncoder::Utf32LE, QStringEncoder::Flag::WriteBom)(QString(kCanonical));
        const QByteArray unmarked = QStringEncoder(QStringEncoder::Utf16BE)(QString(kCanonical));

        VERIFY_CONTAINS(saved(wide.toStdString()), "1:1: error: the file is UTF-32");
        VERIFY_CONTAINS(saved(unmarked.toStdString()), "has no byte order mark");
        VERIFY_CONTAINS(saved("\xFF\xFE\x3D\xD8"), "UTF-16 that is damaged");
    }

    void commentsBecomeTheNotesOfWhatTheyStandAt() {
        Diagnostics diagnostics;
        const auto read = [&](const std::string& text) {
            return readScene({"a", text}, {}, diagnostics).value().scene;
        };
        const Scene scene = read(jsonText("// Level 2\n{'diorama': 1, 'entities': [\n"
                                          "  // keep the gate shut\n  {'id': 'gate', 'note': 'Iron.', "
                                          "'components': {'x': [{}]} /* for\n   * now */}, // really\n"
                                          "  {'id': 'wall', 'name': 'a // b'},\n  {'id': 'odd', 'note': [1] "
                                          "// Tür\n  }\n  // the end\n]}"));

        QCOMPARE(textOf(diagnostics), "");
        QCOMPARE(scene.find("gate")->extras[kNoteKey], Value("Iron.\nkeep the gate shut\nfor\nnow\nreally"));
        QCOMPARE(scene.find("wall")->extras[kNoteKey], Value());
        QCOMPARE(scene.find("odd")->extras[kNoteKey], Value("[1]\nTür"));
        QCOMPARE(scene.extras().members[kNoteKey], Value("Level 2\nthe end"));
        QCOMPARE(writeScene(read(writeScene(scene, {})), {}), writeScene(scene, {}));
    }

    void textThatIsNotUtf8IsNeverWritten() {
        Scene scene = sceneOf("{'id': 'a'}");
        scene.apply(SetValue{"a", {"name"}, "T\xC3"}).value();

        Diagnostics diagnostics;
        QCOMPARE(readScene({"a", writeScene(scene, {})}, {}, diagnostics).value().scene.find("a")->name,
                 "T\uFFFD");
    }

    void keepsWhatItDoesNotUnderstand() {
        const Value original = json(R"({'diorama': 1, 'entities': [
            {'id': 'a', 'policies': ['render', 'future'],
             'components': {'mesh': {'source': 'builtin:box', 'lod': [1, null]}, 'wind': {'z': 1, 'a': 2}},
             'serial': 12345678901234567890123}], 'notes': {'by': 'me'}})");
        const std::string text = saved(jsonDocument(original, 0));

        QCOMPARE(json(text)["entities"], original["entities"]);
        QCOMPARE(json(text)["notes"], original["notes"]);
        VERIFY_CONTAINS(text, "12345678901234567890123");
    }

    void badInputIsPlacedAndNothingIsLost_data() {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<QString>("problem");
        QTest::addColumn<QString>("kept");

        QTest::newRow("wrong type")
            << "{'id': 'a', 'name': 'Crate', 'policies': ['render'],\n'components': {'mesh': {'source': 42}}}"
            << "a.scene.json:3:25: error: entity 'Crate': mesh.source: expected"
            << "'source': 42";
        QTest::newRow("wrong flag") << "{'id': 'a', 'active': 'no'}"
                                    << "2:13: error: entity 'a': active: expected true or false"
                                    << "'active': 'no'";
        QTest::newRow("duplicate id")
            << "{'id': 'a', 'name': 'First'},\n{'id': 'a', 'name': 'Second'}"
            << "3:2: error: entity 'Second': id: the id 'a' is a duplicate: 'First' has it"
            << "'formerId': 'a'";
        QTest::newRow("duplicate key") << "{'id': 'a', 'name': 'One', 'name': 'Two'}"
                                       << "error:"
                                       << "'Two'";
        QTest::newRow("missing parent")
            << "{'id': 'level'}, {'id': 'a', 'parent': 'levle'}"
            << "parent: there is no entity with the id 'levle'; did you mean 'level'?"
            << "'parent': 'levle'";
        QTest::newRow("cyclic parents") << "{'id': 'a', 'parent': 'b'}, {'id': 'b', 'parent': 'a'}"
                                        << "parents form a cycle: a -> b -> a"
                                        << "'parent': 'b'";
        QTest::newRow("unknown policy")
            << "{'id': 'a', 'policies': ['rendr']}"
            << "error: entity 'a': policies: unknown policy 'rendr'; did you mean 'render'?"
            << "['rendr']";
        QTest::newRow("missing asset")
            << "{'id': 'a', 'policies': ['render'], 'components': {'mesh': {'source': 'square.gltf'}}}"
            << "did you mean 'models/square.gltf'?"
            << "'square.gltf'";
        QTest::newRow("unknown field")
            << "{'id': 'a', 'policies': ['light'], 'components': {'light': {'colour': 1}}}"
            << "warning: entity 'a': light.colour: unknown field; did you mean 'color'?"
            << "'colour': 1";
        QTest::newRow("unused component") << "{'id': 'a', 'components': {'light': {'range': 3}}}"
                                          << "kept but not spawned; add the policy 'light'"
                                          << "'range': 3";
        QTest::newRow("a number for an entity") << "{},\n 4"
                                                << "3:2: error: entities.1:"
                                                << "    4";
        QTest::newRow("not an entity") << "'stray'"
                                       << "2:1: error: entities.0: expected a list of objects"
                                       << "'stray'";
    }

    void badInputIsPlacedAndNothingIsLost() {
        QFETCH(const QString, entities);
        QFETCH(const QString, problem);
        QFETCH(const QString, kept);
        const std::string text = sceneText(entities.toStdString());

        VERIFY_CONTAINS(problemsInText(text), problem.toStdString());
        VERIFY_CONTAINS(saved(text), jsonText(kept.toStdString()));
        QCOMPARE(saved(saved(text)), saved(text));
    }

    void aNewerVersionIsAnErrorAndKeepsItsNumber() {
        const std::string text = jsonText("{'diorama': 2, 'entities': []}");

        VERIFY_CONTAINS(problemsInText(text), "1:2: error: diorama: the file has format version 2, newer");
        QCOMPARE(json(saved(text))["diorama"], Value(2));
    }

    void malformedJsonSaysWhereAndWhy() {
        VERIFY_CONTAINS(problemsInText(jsonText("{'diorama': 1, 'entities': [{'id': 'a'},]}")), "comma");
        VERIFY_CONTAINS(problemsInText(sceneText("<<<<<<< HEAD")), "a.scene.json:2:1: error:");
        VERIFY_CONTAINS(problemsInText(""), "empty");
        VERIFY_CONTAINS(problemsInText("[]"), "this is not a scene");
        VERIFY_CONTAINS(problemsInText(std::string(100'000, '[')), "nest");
    }

    void aDamagedFileIsRefusedOrSavesStably() {
        QVERIFY(rc::check([](std::uint32_t place, std::uint8_t length) {
            std::string text = kCanonical;
            text.erase(place % text.size(), length % 24);

            Diagnostics diagnostics;
            if (readScene({"a.scene.json", text}, builtinSchema(), diagnostics)) {
                RC_ASSERT(saved(saved(text)) == saved(text));
            } else {
                RC_ASSERT(diagnostics.at(0).line > 0);
            }
        }));
    }
};

} // namespace diorama

DIORAMA_SUITE(SceneFileTest)
#include "scene_file_test.moc"
