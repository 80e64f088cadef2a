#include "engine/scene/merge.h"
#include "serialization/scene_writer.h"
#include "tests/support/random_edits.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>

namespace diorama {
namespace {

Scene edited(Scene scene, std::uint64_t seed, int count) {
    for (int i = 0; i < count; ++i) {
        scene.apply(editFrom(seed * 1000 + i));
    }
    return scene;
}

/// Nothing if they are the same.
std::string differences(const Scene& a, const Scene& b) {
    return fmt::to_string(fmt::join(describeChanges(a, b), "\n"));
}

Scene merged(const std::string& base, const std::string& ours, const std::string& theirs) {
    return mergeScenes(sceneOf(base), sceneOf(ours), sceneOf(theirs));
}

Scene settled(Scene scene, Side side) {
    while (!conflictsIn(scene).empty()) {
        scene.apply(settleConflict(scene, 0, side)).value();
    }
    return scene;
}

std::string lamp(const std::string& light, const std::string& more = {}) {
    return "{'id': 'lamp', " + more + " 'components': {'light': {" + light + "}}}";
}

} // namespace

class MergeTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theEditsBetweenAnyTwoScenesTurnOneIntoTheOther() {
        for (std::uint64_t seed = 0; seed < 500; ++seed) {
            Scene from = edited({}, seed, 60);
            const Scene to = edited(from, seed + 7000, static_cast<int>(seed % 40));

            QVERIFY(from.apply(editsBetween(from, to)));
            QCOMPARE(differences(from, to), "");
            QCOMPARE(outlineOf(from), outlineOf(to));
        }
    }

    void aSideThatChangedNothingChangesNothing() {
        const Schema schema = builtinSchema();
        for (std::uint64_t seed = 0; seed < 500; ++seed) {
            const Scene base = edited({}, seed, 60);
            const Scene changed = edited(base, seed + 7000, 25);

            for (const Scene& result : {mergeScenes(base, changed, base), mergeScenes(base, base, changed),
                                        mergeScenes(base, changed, changed)}) {
                QCOMPARE(writeScene(result, schema), writeScene(changed, schema));
            }
        }
    }

    void editsToDifferentEntitiesCommuteAndAnyMergeIsAValidTree() {
        const Scene base = sceneOf(
            "{'id': 'a'}, {'id': 'b', 'parent': 'a'}, {'id': 'c'}, {'id': 'd', 'parent': 'c'}, {'id': 'e'}");
        for (std::uint64_t seed = 0; seed < 2000; ++seed) {
            Scene ours = base;
            Scene theirs = base;
            Scene both = base;
            for (std::uint64_t step = 0; step < 30; ++step) {
                if (const Edit edit = editFrom(seed * 100 + step); !pathOf(edit).empty()) {
                    (subjectOf(edit) < "c" ? ours : theirs).apply(edit);
                    both.apply(edit);
                }
            }
            QCOMPARE(differences(mergeScenes(base, ours, theirs), both), "");
            QCOMPARE(differences(mergeScenes(base, theirs, ours), both), "");

            // Whatever both sides have is there once, however they have moved it.
            ours = edited(base, seed, 12);
            theirs = edited(base, seed + 7000, 12);
            const Scene result = mergeScenes(base, ours, theirs);
            std::size_t reachable = 0;
            result.forEach([&](Scene::Node, const SceneEntity&) { ++reachable; });
            QCOMPARE(reachable, result.size());
            ours.forEach([&](Scene::Node, const SceneEntity& entity) {
                QVERIFY(theirs.find(entity.id) == nullptr || result.find(entity.id) != nullptr);
            });
        }
    }

    void differentFieldsAdditionsAndAMoveAgainstAnEditMergeCleanly() {
        const Scene result =
            merged("{'id': 'room'}, " + lamp("'range': 1", "'policies': ['light'],"),
                   "{'id': 'room'}, {'id': 'x', 'parent': 'room'}, " +
                       lamp("'range': 2", "'policies': ['light', 'script'], 'parent': 'room',"),
                   "{'id': 'room'}, {'id': 'y', 'parent': 'room'}, " +
                       lamp("'range': 1, 'angle': 9", "'policies': ['light', 'render'],"));

        QCOMPARE(
            differences(result, sceneOf("{'id': 'room'}, {'id': 'x', 'parent': 'room'}, " +
                                        lamp("'range': 2, 'angle': 9",
                                             "'policies': ['light', 'render', 'script'], 'parent': 'room',") +
                                        ", {'id': 'y', 'parent': 'room'}")),
            "");
    }

    void listItemsMergeByTheirKeys() {
        const auto scripts = [](const std::string& items) {
            return "{'id': 'a', 'components': {'script': [" + items + "]}}";
        };
        const std::string base = scripts("{'source': 'a'}, {'source': 'b'}");
        const std::string second = scripts("{'key': '1', 'source': 'b'}, {'key': 'k', 'source': 'c'}");

        QCOMPARE(
            merged(base, second, scripts("{'source': 'a'}, {'source': 'B'}")).find("a")->components["script"],
            json("[{'key': '1', 'source': 'B'}, {'key': 'k', 'source': 'c'}]"));

        const Scene disputed = merged(base, second, scripts("{'source': 'A'}, {'source': 'b'}"));
        QCOMPARE(settled(disputed, Side::Ours).find("a")->components["script"].items().size(), 2U);
        QCOMPARE(
            settled(disputed, Side::Theirs).find("a")->get(componentPath("script") / "0" / "source").value(),
            Value("A"));
    }

    void aFieldThatBothChangedKeepsOursAndListsBoth() {
        const Scene result = merged(lamp("'range': 1"), lamp("'range': 2"), lamp("'range': 3"));

        QCOMPARE(result.extras().members[kConflictsKey],
                 json("[{'entity': 'lamp', 'path': ['components', 'light', 'range'], 'base': 1, 'ours': 2, "
                      "'theirs': 3}]"));
        QCOMPARE(differences(settled(result, Side::Ours), sceneOf(lamp("'range': 2"))), "");
        QCOMPARE(differences(settled(result, Side::Theirs), sceneOf(lamp("'range': 3"))), "");
    }

    void aDeleteAgainstAnEditLosesNeither() {
        const std::string base =
            "{'id': 'room'}, {'id': 'rug', 'parent': 'room'}, " + lamp("'range': 1", "'parent': 'room',");
        const std::string worked = "{'id': 'room'}, {'id': 'rug', 'parent': 'room'}, " +
                                   lamp("'range': 2", "'parent': 'room',") +
                                   ", {'id': 'bulb', 'parent': 'lamp'}";

        QCOMPARE(outlineOf(merged(base, "", worked)), "");
        QCOMPARE(differences(settled(merged(base, "", worked), Side::Theirs), sceneOf(worked)), "");
        QCOMPARE(differences(settled(merged(base, worked, ""), Side::Ours), sceneOf(worked)), "");
        QCOMPARE(outlineOf(settled(merged(base, worked, ""), Side::Theirs)), "");
    }

    void movesThatFormACycleConflict() {
        const Scene result = merged("{'id': 'a'}, {'id': 'b'}", "{'id': 'a', 'parent': 'b'}, {'id': 'b'}",
                                    "{'id': 'a'}, {'id': 'b', 'parent': 'a'}");

        QCOMPARE(outlineOf(result), "b(a)");
        QCOMPARE(conflictsIn(result).at(0).value(),
                 json("{'entity': 'b', 'path': ['parent'], 'theirs': 'a'}"));
    }

    void aRemovedComponentAgainstAnEditStaysOrGoesWhole() {
        const std::string base = lamp("'range': 1", "'policies': ['light'],");
        const std::string worked = lamp("'range': 1, 'angle': 9", "'policies': ['light'],");
        const std::string bare = "{'id': 'lamp'}";

        for (const auto& [ours, theirs] : {std::pair(worked, bare), {bare, worked}}) {
            QCOMPARE(differences(settled(merged(base, ours, theirs), Side::Ours), sceneOf(ours)), "");
            QCOMPARE(differences(settled(merged(base, ours, theirs), Side::Theirs), sceneOf(theirs)), "");
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(MergeTest)

#include "merge_test.moc"
