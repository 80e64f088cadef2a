#include "engine/scene/branch_merge.h"
#include "engine/scene/merge.h"
#include "engine/scene/settling.h"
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

    void anyTwoReordersAreBothKeptOrAreAConflict() {
        const auto row = [](const std::string& order) {
            Names entities;
            for (const char id : order) {
                entities.push_back(fmt::format("{{'id': '{}'}}", id));
            }
            return sceneOf(fmt::to_string(fmt::join(entities, ",")));
        };
        const auto orderOf = [](const Scene& scene) {
            return fmt::to_string(fmt::join(scene.childrenOf(""), ""));
        };

        std::string ours = "abcd";
        do {
            std::string theirs = "abcd";
            do {
                const Scene result = mergeScenes(row("abcd"), row(ours), row(theirs));
                if (!conflictsIn(result).empty()) {
                    QCOMPARE(orderOf(settled(result, Side::Ours)), ours);
                    QCOMPARE(orderOf(settled(result, Side::Theirs)), theirs);
                    continue;
                }
                for (const char* pair : {"ab", "ac", "ad", "bc", "bd", "cd"}) {
                    const auto isSwapped = [&](const std::string& order) {
                        return order.find(pair[0]) > order.find(pair[1]);
                    };
                    QCOMPARE(isSwapped(orderOf(result)), isSwapped(ours) || isSwapped(theirs));
                }
            } while (std::ranges::next_permutation(theirs).found);
        } while (std::ranges::next_permutation(ours).found);

        const Scene apart = mergeScenes(row("abcd"), row("bacd"), row("abdc"));
        QVERIFY(conflictsIn(apart).empty());
        QCOMPARE(orderOf(apart), "badc");
    }

    void twoOrdersOfAListAreAConflict() {
        const auto scripts = [](const char* order) {
            return fmt::format("{{'id': 'e', 'components': {{'script': [{{'key': '{}'}}, {{'key': '{}'}}, "
                               "{{'key': '{}'}}]}}}}",
                               order[0], order[1], order[2]);
        };
        const Scene result = merged(scripts("abc"), scripts("bac"), scripts("acb"));

        QCOMPARE(conflictsIn(result).size(), 1U);
        QCOMPARE(stepsOf(settled(result, Side::Theirs).find("e")->components["script"]),
                 (Names{"a", "c", "b"}));
    }

    void aDeleteAgainstANewReferenceIsAConflict() {
        const std::string lever =
            "{'id': 'lever', 'components': {'script': [{'properties': {'opens': {'entity': 'gate'}}}]}}";
        const std::string base = "{'id': 'gate'}, {'id': 'lever'}";

        const Scene weDeleted = merged(base, "{'id': 'lever'}", "{'id': 'gate'}, " + lever);
        QCOMPARE(conflictsIn(weDeleted).at(0).text(weDeleted),
                 "we deleted it, and they made 'lever' refer to it");
        QVERIFY(settled(weDeleted, Side::Theirs).find("gate") != nullptr);

        const Scene theyDeleted = merged(base, "{'id': 'gate'}, " + lever, "{'id': 'lever'}");
        QCOMPARE(conflictsIn(theyDeleted).size(), 1U);
        QVERIFY(theyDeleted.find("gate") != nullptr);
    }

    void aReferenceIntoAnInstanceThatWasUnpackedIsAConflict() {
        const std::string instance = "{'id': 'l', 'prefab': 'lamp.scene.json'}";
        const Scene result =
            merged(instance, "{'id': 'l'}, {'id': 'x', 'parent': 'l'}",
                   instance + ", {'id': 'a', 'components': {'ik': [{'target': {'entity': 'l/bulb'}}]}}");
        VERIFY_CONTAINS(conflictsIn(result).at(0).text(result), "unpacked");
    }

    void policiesThatBothAddToAMemberMerge() {
        const auto adding = [](const std::string& names) {
            return "{'id': 't', 'overrides': {'m': {'policies': {'add': [" + names + "]}}}}";
        };
        QCOMPARE(differences(merged(adding("'a'"), adding("'a', 'b'"), adding("'a', 'c'")),
                             sceneOf(adding("'a', 'b', 'c'"))),
                 "");
    }

    void whateverTwoSidesSettledDifferentlyIsAConflictAgain() {
        const std::string first = "{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'name': 'Old'}";
        const auto none = [](const Scene&) { return Diagnostics(); };
        for (const auto& [one, other] : std::vector<std::pair<std::string, std::string>>{
                 {"{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'name': 'One'}",
                  "{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'name': 'Two'}"},
                 {"{'id': 'a'}, {'id': 'b'}", "{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'name': 'Two'}"},
                 {"{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'name': 'Old', 'parent': 'a'}",
                  "{'id': 'a'}, {'id': 'b'}, {'id': 'c', 'name': 'Old', 'parent': 'b'}"},
                 {"{'id': 'b'}, {'id': 'a'}, {'id': 'c', 'name': 'Old'}",
                  "{'id': 'a'}, {'id': 'c', 'name': 'Old'}, {'id': 'b'}"}}) {
            for (const Scene& base : {merged(first, one, other), merged(first, other, one)}) {
                const Scene result = mergeBranches(&base, sceneOf(one), sceneOf(other), none);
                QCOMPARE(conflictsIn(result).size(), 1U);
                QCOMPARE(differences(settled(result, Side::Ours), sceneOf(one)), "");
                QCOMPARE(differences(settled(result, Side::Theirs), sceneOf(other)), "");
                QVERIFY(conflictsIn(mergeBranches(&base, sceneOf(one), sceneOf(one), none)).empty());
            }
        }
    }

    void twoNewScenesOfOneNameCanBeKeptEitherOrBoth() {
        const Scene result = mergeBranches(nullptr, sceneOf("{'id': 'a'}"),
                                           sceneOf("{'id': 'x'}, {'id': 'y', 'parent': 'x'}"), {});

        QCOMPARE(outlineOf(settled(result, Side::Ours)), "a");
        QCOMPARE(outlineOf(settled(result, Side::Theirs)), "x(y)");
        QCOMPARE(outlineOf(settled(result, Side::Both)), "a x(y)");
    }
};

} // namespace diorama

DIORAMA_SUITE(MergeTest)

#include "merge_test.moc"
