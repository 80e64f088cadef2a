#include "engine/physics/physics.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "engine/stream/streams.h"
#include "serialization/replay/recorder.h"
#include "serialization/replay/replayer.h"
#include "serialization/reports.h"
#include "tests/support/many.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"
#include <QThread>

namespace diorama {
namespace {

constexpr const char* kEye = "{'id': 'eye', 'policies': ['camera']},";

std::string chunkAt(const std::string& id, int x, const std::string& more = "",
                    const std::string& prefab = "chunk") {
    return fmt::format("{{'id': '{}', 'prefab': '{}.scene.json', 'policies': ['stream'], {} 'components': "
                       "{{'transform': {{'position': [{}, 0, 0]}}}}}},",
                       id, prefab, more, x);
}

std::string chunkOf(int boxes, const std::string& more = "") {
    return sceneText(more + manyEntities(boxes, [](int number) {
                         return fmt::format("{{'id': 'm{}', 'policies': ['render']}}", number);
                     }));
}

void moveEye(const Playing& game, float x) {
    game.world().modify<Transform>(game["eye"], [&](Transform& own) { own.position.x = x; });
}

float progressOf(const Playing& game, const char* id) {
    return game.world().system<Streams>()->progressOf(game[id]);
}

constexpr const char* kTalker = R"(local S = {}
for _, name in ipairs{'onAwake', 'onDisable', 'onDestroy', 'onStreamedIn', 'onStreamedOut'} do
  S[name] = function(self) print(self.entity.id .. ' ' .. name) end
end return S)";

} // namespace

class StreamTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsNearIsThereForTheFirstScriptAndTheRestIsNotRead() {
        Playing game(kEye + chunkAt("near", 50, "'name': 'near', 'overrides': {'m2999': {'name': 'last'}},") +
                         chunkAt("far", 500, "", "broken") + scripted("s", {"a.lua"}),
                     {{"chunk.scene.json", chunkOf(3000)},
                      {"broken.scene.json", "{"},
                      {"a.lua", scriptWith("onStart", "print(world:find('last').activeInHierarchy, "
                                                      "world:find('near'):streamProgress())")}});
        QCOMPARE(game.run(), Names{"true\t1"});
        QCOMPARE(game.problems(), "");
        QCOMPARE(progressOf(game, "far"), 0.0f);
    }

    void theScenesScriptsFindTheFirstMembersWhenTheyWake() {
        Playing game(kEye + chunkAt("c", 90) + scripted("s", {"a.lua"}, "{'to': {'entity': 'c/m0'}}"),
                     {{"chunk.scene.json", chunkOf(1)},
                      {"a.lua", "return {properties = {to = {type = 'entity'}}, onAwake = function(self) "
                                "print(self.to.id) end}"}});
        QCOMPARE(game.run(0), Names{"c/m0"});
    }

    void theGameWaitsForWhatACameraHasJumpedInto() {
        Playing game(kEye + chunkAt("c", 500) + chunkAt("d", 590), {{"chunk.scene.json", chunkOf(3000)}});
        game.run();
        moveEye(game, 510);
        game.run();
        QCOMPARE(progressOf(game, "c"), 1.0f);
        QVERIFY(progressOf(game, "d") < 1);
    }

    void aMeshColliderAboveItFollowsItsMembers() {
        Playing game(kEye +
                         std::string("{'id': 'level', 'policies': ['collider'], 'components': {'collider': "
                                     "{'shape': 'mesh'}}},") +
                         chunkAt("c", 500, "'parent': 'level',"),
                     {{"chunk.scene.json", chunkOf(1)}});
        for (const float x : {0.0f, 430.0f, 0.0f}) {
            moveEye(game, x);
            game.run(5);
            QCOMPARE(game.world().system<Physics>()->raycast({{500, 5, 0}, {0, -1, 0}}, 10).has_value(),
                     x > 0);
        }
        QCOMPARE(game.problems(), "");
    }

    void anInactiveInstanceHearsOfItsMembersOnceItIsActive() {
        Playing game(
            kEye + std::string("{'id': 'c', 'active': false, 'prefab': 'chunk.scene.json', 'policies': "
                               "['stream', 'script'], 'components': {'script': [{'source': 'talk.lua'}]}}"),
            {{"chunk.scene.json", chunkOf(1)}, {"talk.lua", kTalker}});
        QCOMPARE(game.run(3), Names());
        game.world().setActive(game["c"], true);
        QCOMPARE(game.run(3), (Names{"c onAwake", "c onStreamedIn"}));
    }

    void aScriptThatKeepsChangingItsMindHoldsNoFrameUp() {
        Playing game(
            "{'id': 'c', 'prefab': 'chunk.scene.json', 'policies': ['stream', 'script'], 'components': "
            "{'stream': {'when': 'always'}, 'script': [{'source': 'a.lua'}]}}",
            {{"chunk.scene.json", chunkOf(1)},
             {"a.lua",
              "return {onStreamedIn = function(self) print('in') self.entity.stream.when = 'never' end, "
              "onStreamedOut = function(self) print('out') self.entity.stream.when = 'always' end}"}});
        QCOMPARE(game.run(6), (Names{"in", "out", "in"}));
    }

    void membersComeOverSeveralFramesWakeTogetherAndGoAgain() {
        Playing game(kEye + chunkAt("c", 500), {{"chunk.scene.json", chunkOf(2000)}});
        game.run();
        moveEye(game, 401);

        int frames = 0;
        for (float before = 0; progressOf(game, "c") < 1; ++frames) {
            QVERIFY(!game.world().activeInHierarchy(game["c/m0"]) && frames < 100);
            game.run();
            QVERIFY(std::exchange(before, progressOf(game, "c")) <= progressOf(game, "c"));
        }
        QVERIFY(frames > 4);
        QVERIFY(game.world().activeInHierarchy(game["c/m0"]) &&
                game.world().activeInHierarchy(game["c/m1999"]));

        moveEye(game, 381);
        game.run(20);
        QCOMPARE(game.world().size(), 2002U);

        moveEye(game, 379);
        game.run();
        QVERIFY(game["c/m1999"] && !game.world().activeInHierarchy(game["c/m1999"]));
        game.run(20);
        QCOMPARE(outlineOf(game.world()), "eye c");
    }

    void scriptsAskForItAndHearOfIt() {
        Playing game(
            "{'id': 'c', 'prefab': 'chunk.scene.json', 'policies': ['stream', 'script'], 'components': "
            "{'stream': {'when': 'never'}, 'script': [{'source': 'talk.lua'}, {'source': 'ask.lua'}]}}",
            {{"chunk.scene.json", chunkOf(0, scripted("m", {"talk.lua"}))},
             {"talk.lua", kTalker},
             {"ask.lua", scriptWith("onUpdate", "self.n = (self.n or 0) + 1 self.entity.stream.when = self.n "
                                                "< 10 and 'always' or 'never'")}});
        QCOMPARE(game.run(20), (Names{"c onAwake", "c/m onAwake", "c onStreamedIn", "c/m onDisable",
                                      "c/m onDestroy", "c onStreamedOut"}));
        QCOMPARE(game.problems(), "");
    }

    void turningBackHalfWayWakesNothing() {
        Playing game(
            kEye + chunkAt("c", 500),
            {{"chunk.scene.json", chunkOf(3000, scripted("s", {"talk.lua"}) + ",")}, {"talk.lua", kTalker}});
        game.run();
        moveEye(game, 430);
        while (!game["c/s"]) {
            game.run();
        }
        moveEye(game, 0);
        QCOMPARE(game.run(30), Names());
        QCOMPARE(outlineOf(game.world()), "eye c");
    }

    void overridesNestingAndAddedEntitiesWorkAsInAnyInstance() {
        Playing game(
            kEye +
                std::string("{'id': 'w', 'prefab': 'world.scene.json', 'overrides': {'c/m0': {'name': "
                            "'Outer'}, 'd': {'policies': ['spatial']}}},"
                            "{'id': 'key', 'parent': 'w/c/m1', 'policies': ['spatial']},") +
                scripted("s", {"a.lua"}, "{'to': {'entity': 'w/c/m0'}}"),
            {{"chunk.scene.json", chunkOf(2)},
             {"a.lua", "return {properties = {to = {type = 'entity'}}}"},
             {"world.scene.json",
              sceneText(chunkAt("c", 500, "'overrides': {'m1': {'name': 'Inner'}},") + chunkAt("d", 900))}});
        game.run();
        const std::string before = "eye w(w/c w/d(w/d/m0 w/d/m1) key) s";
        QCOMPARE(outlineOf(game.world()), before);
        QVERIFY(!game.world().activeInHierarchy(game["key"]));

        moveEye(game, 500);
        game.run(5);
        QCOMPARE(outlineOf(game.world()), "eye w(w/c(w/c/m0 w/c/m1(key)) w/d(w/d/m0 w/d/m1)) s");
        QCOMPARE(game.world().name(game["w/c/m0"]) + game.world().name(game["w/c/m1"]), "OuterInner");
        QVERIFY(game.world().activeInHierarchy(game["key"]));

        moveEye(game, 0);
        game.run(5);
        QCOMPARE(outlineOf(game.world()), before);
        QCOMPARE(game.problems(), "");
    }

    void aMemberThatWasCarriedOffIsNotBuiltTwice() {
        Playing game(kEye + chunkAt("c", 0), {{"chunk.scene.json", chunkOf(2)}});
        game.run();
        game.world().setParent(game["c/m0"], game["eye"]);
        for (const float x : {500.0f, 0.0f}) {
            moveEye(game, x);
            game.run(5);
        }
        QCOMPARE(outlineOf(game.world()), "eye(c/m0) c(c/m1)");
    }

    void aDisabledStreamKeepsItsMembers() {
        Playing game(kEye + chunkAt("c", 500), {{"chunk.scene.json", chunkOf(1)}});
        game.world().setEnabled(game["c"], game.world().schema().idOf<Stream>(), false);
        game.run(5);
        QCOMPARE(outlineOf(game.world()), "eye c(c/m0)");
    }

    void aFaultyPrefabIsReportedOnceAndLeavesNothing() {
        for (const char* fault :
             {"{'id': 'x', 'policies': ['rendr']}",
              "{'id': 'x', 'policies': ['render'], 'components': {'mesh': {'source': 'no.glb'}}}", "{x"}) {
            const std::string boxes =
                manyEntities(900, [](int number) { return fmt::format("{{'id': 'm{}'}}", number); });
            Playing game(kEye + chunkAt("c", 500), {{"chunk.scene.json", sceneText(boxes + fault)}});
            game.run();
            moveEye(game, 500);
            game.run(30);
            VERIFY_CONTAINS(game.problems(), "chunk.scene.json:902");
            QCOMPARE(std::ranges::count(game.problems(), '\n'), 1);
            QCOMPARE(outlineOf(game.world()), "eye c");

            game.rewrite("chunk.scene.json", chunkOf(1));
            game.run(5);
            QCOMPARE(outlineOf(game.world()), "eye c(c/m0)");
        }
    }

    void aMissingPrefabStopsTheSceneFromLoading() {
        VERIFY_CONTAINS(Playing(chunkAt("c", 500), {}).problems(), "cannot load 'chunk.scene.json'");
    }

    void aPrefabThatStreamsItselfEnds() {
        Playing game(kEye + chunkAt("c", 0), {{"chunk.scene.json", sceneText(chunkAt("c", 0))}});
        game.run(3);
        VERIFY_CONTAINS(game.problems(), "prefabs nest more than 64 deep");
    }

    void aSceneLoadsInTheBackground() {
        Playing game(
            scripted("s", {"a.lua"}),
            {{"a.lua",
              scriptWith("onUpdate", "print(world:loadProgress()) world:loadInBackground('next.scene.json') "
                                     "print(world:loadProgress())")},
             {"next.scene.json",
              sceneText(kEye + chunkAt("c", 0) + "{'id': 'i', 'prefab': 'chunk.scene.json'}")},
             {"chunk.scene.json", chunkOf(1)}});
        QCOMPARE(game.run(), (Names{"nil", "0"}));
        game.run(2);
        QCOMPARE(outlineOf(game.world()), "eye c(c/m0) i(i/m0)");
        QCOMPARE(game.world().scenePath(), "next.scene.json");
        QCOMPARE(game.problems(), "");
    }

    void aBackgroundLoadThatFailsLeavesTheGameRunning() {
        Playing game(scripted("s", {"a.lua"}),
                     {{"a.lua", scriptWith("onStart", "world:loadInBackground('no.scene.json')")}});
        game.run(3);
        VERIFY_CONTAINS(game.problems(), "no.scene.json");
        QCOMPARE(outlineOf(game.world()), "s");
    }

    void aRunInRealTimeIsReplayedFrameByFrame() {
        const Playing project("{'id': 'eye', 'policies': ['camera', 'script'], 'components': {'script': "
                              "[{'source': 'fly.lua'}]}}," +
                                  chunkAt("a", 150) + chunkAt("b", 250) + chunkAt("c", 300) +
                                  chunkAt("d", 700),
                              {{"chunk.scene.json", chunkOf(1500)},
                               {"fly.lua", scriptWith("onUpdate", "self.entity:translate(3, 0, 0)")}});
        const Schema schema = builtinSchema();
        Diagnostics problems;
        const Target target = resolveTarget(project.folder.path(), problems).value();

        WorldServices live{.isRealTime = true};
        Recorder recorder(target.project, "main.scene.json", {}, live);
        const std::unique_ptr<Game> played = loadGame(schema, target, live, problems);
        std::vector<std::size_t> sizes;
        for (int frame = 0; frame < 300; ++frame) {
            recorder.beginFrame(played->world(), 0.1);
            played->world().step(0.1);
            sizes.push_back(played->world().size());
            QThread::msleep(1);
        }
        QVERIFY(std::ranges::max(sizes) > 100);

        WorldServices headless;
        Replayer replayer(recorder.recording(), headless);
        const std::unique_ptr<Game> replayed = loadGame(schema, target, headless, problems);
        for (const std::size_t size : sizes) {
            replayed->world().step(replayer.beginFrame(replayed->world()));
            QCOMPARE(replayed->world().size(), size);
        }
        QVERIFY(dumpJson(replayed->world()) == dumpJson(played->world()));
    }
};

} // namespace diorama

DIORAMA_SUITE(StreamTest)

#include "stream_test.moc"
