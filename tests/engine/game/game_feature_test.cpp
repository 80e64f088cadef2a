#include "engine/spatial/placements.h"
#include "engine/ui/input.h"
#include "tests/support/outdoors.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

/// A project with one script, and a home of its own.
struct Shipped : Folder {
    Outcome run(const std::string& body, const std::string& settings = "{}",
                const std::string& project = "game") const {
        writeAll({{project + "/diorama.json", jsonText(settings)},
                  {project + "/main.scene.json", sceneText(scripted("e", {"a.lua"}))},
                  {project + "/a.lua", scriptWith("onUpdate", body)}});
        QProcessEnvironment environment = withoutDisplay();
        environment.insert("XDG_DATA_HOME", (path() / "data").c_str());
        return runDiorama(QString("run %1 --headless --frames 1").arg(project.c_str()), path(), environment);
    }
};

constexpr const char* kActions =
    R"({"actions": {"jump": ["space", "pad_a"], "forward": {"controls": ["w", "-s", "pad_left_y"], "dead_zone": 0.5}}})";

} // namespace

class GameFeatureTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void storageOutlastsTheRunAndBelongsToOneGame() {
        const Shipped games;
        QCOMPARE(games
                     .run("storage.set('../best', {score = 7, names = {'a', 'b'}}) storage.set('none', {}) "
                          "storage.set('off', false)",
                          "{'name': '../x'}")
                     .errors,
                 "");
        QCOMPARE(games
                     .run("local best = storage.get('../best') print(best.score, best.names[2], "
                          "#storage.get('none'), storage.get('off', 1), storage.get('new', 3))")
                     .out,
                 "7\tb\t0\tfalse\t3\n");
        QCOMPARE(games.run("print(storage.get('../best'))", "{'name': '../x'}", "other").out, "nil\n");

        games.run("storage.set('n', 1)", "{'id': 'k'}", "first");
        QCOMPARE(games.run("print(storage.get('n'))", "{'id': 'k'}", "moved").out, "1\n");
    }

    void storageKeepsEmptyTablesAndRefusesInfinity() {
        const Shipped game;
        VERIFY_CONTAINS(
            game.run("storage.set('s', {items = {}, levels = {{}, {1}}}) storage.set('t', math.huge)").errors,
            "a.lua:2");
        QCOMPARE(
            game.run(
                    "local s = storage.get('s') storage.set('s', s) print(#s.items, #s.levels, #s.levels[1])")
                .out,
            "0\t2\t0\n");
    }

    void aPersistentChildStaysWhereItIs() {
        Playing game(
            "{'id': 'group', 'policies': ['spatial'], 'components': {'transform': {'position': [100, 0, "
            "0]}}}, {'id': 'hero', 'parent': 'group', 'policies': ['spatial', 'persistent']}",
            {{"b.scene.json", sceneText("")}});
        game.world().requestScene("b.scene.json");
        game.run();
        QCOMPARE(worldMatrixOf(game.world(), game["hero"])[3].x, 100.0f);
    }

    void storageThatIsTooLargeOrDamagedLosesNothing() {
        const Shipped game;
        VERIFY_CONTAINS(game.run("storage.set('a', 1) storage.set('a', ('x'):rep(2000000))").errors,
                        "the limit is 1024 KiB");
        QCOMPARE(game.run("print(storage.get('a'))").out, "1\n");

        const std::string file =
            fs::relative(*fs::directory_iterator(game / "data/diorama/games"), game.path());
        game.write(file, "{\"a\": 1");
        VERIFY_CONTAINS(game.run("storage.set('b', 2)").errors, "the storage cannot be read");
        QCOMPARE(game.read(file + ".damaged"), "{\"a\": 1");
    }

    void quittingGivesItsStatusAndSettingsAreChecked() {
        const Shipped game;
        QCOMPARE(game.run("world:quit(3)").status, 3);
        QCOMPARE(game.run("print(screen.size().x)", "{'window': {'size': [640, 480]}}").out, "640\n");
        VERIFY_CONTAINS(game.run("", "{'actions': {'jump': ['spase']}}").errors,
                        "action 'jump': unknown control 'spase'; did you mean 'space'?");
        VERIFY_CONTAINS(game.run("input.down('jumb')", "{'actions': {'jump': []}}").errors,
                        "unknown key or action 'jumb'; did you mean 'jump'?");
    }

    void actionsGoByPlaceAndHaveDeadZones() {
        Playing game(
            scripted("e", {"a.lua"}),
            {{"diorama.json", kActions},
             {"a.lua", scriptWith("onUpdate",
                                  "print(input.axis('forward'), input.pressed('jump'), input.down('z'))")}});
        Input& input = *game.world().system<Input>();

        input.setKey("z", "w", true);
        input.setKey("pad_a", true);
        QCOMPARE(game.run(2), (Names{"1\ttrue\ttrue", "1\tfalse\ttrue"}));

        input.releaseAll();
        input.setPadAxes({0.3f, -0.3f});
        QCOMPARE(game.run(), Names{"0\tfalse\tfalse"});
        input.setPadAxes({0, -0.75f});
        QCOMPARE(game.run(), Names{"-0.5\tfalse\tfalse"});
    }

    void aScriptBindsWhatThePlayerPresses() {
        Playing game(
            scripted("e", {"a.lua"}),
            {{"diorama.json", kActions},
             {"a.lua",
              scriptWith("onUpdate", "local c = input.controlPressed() if c then input.bind('jump', {c}) end "
                                     "print(input.controls('jump')[1], input.down('jump'))")}});
        game.world().system<Input>()->setPadAxes({0, 0, -1});
        QCOMPARE(game.run(2), (Names{"-pad_right_x\tfalse", "-pad_right_x\ttrue"}));
    }

    void aPersistentEntityOutlastsScenesAndIsNotDoubled() {
        const std::string keeper = "{'id': 'level'}, {'id': 'keeper', 'parent': 'level', 'policies': "
                                   "['persistent', 'script'], 'components': {'script': [{'source': "
                                   "'a.lua'}]}}, {'id': 'menu', 'parent': 'keeper', 'active': false}";
        Playing game(
            keeper,
            {{"b.scene.json", sceneText("{'id': 'other'}")},
             {"a.lua", scriptWith("onUpdate", "self.n = (self.n or 0) + 1 print(self.n) world:load(self.n == "
                                              "1 and 'b.scene.json' or 'main.scene.json')")}});
        game.run();
        QCOMPARE(outlineOf(game.world()), "keeper(menu) other");
        QCOMPARE(game.run(2), (Names{"2", "3"}));
        QCOMPARE(outlineOf(game.world()), "keeper(menu) level");
        QCOMPARE(game.problems(), "");
    }

    void tagsFindLiveEntities() {
        Playing game(
            "{'id': 'a', 'policies': ['tags'], 'components': {'tags': {'names': ['coin']}}}, {'id': 'b', "
            "'active': false, 'policies': ['tags'], 'components': {'tags': {'names': ['coin']}}}," +
                scripted("e", {"a.lua"}),
            {{"a.lua",
              scriptWith(
                  "onStart",
                  "print(#world:tagged('coin')) self.entity:addTag('coin') print(#world:tagged('coin')) "
                  "self.entity:removeTag('coin') print(self.entity:hasTag('coin'))")}});
        QCOMPARE(game.run(), (Names{"1", "2", "false"}));
    }

    void aTagIsAddedWhenAProjectHidesTheNameOfItsComponentOrPolicy() {
        for (const char* plugin : {"ecs.component('tags', {mine = 1})", "ecs.policy('tags', {})"}) {
            Playing game(
                scripted("e", {"a.lua"}),
                {{"plugins/p.lua", plugin},
                 {"a.lua",
                  scriptWith("onStart", "self.entity:addTag('coin') print(self.entity:hasTag('coin'))")}});
            QCOMPARE(game.run(), Names{"true"});
        }
    }

    void worldPosesAndTheScreenHoldUnderATurnedParent() {
        Yard yard(
            group("arm", "spatial", "'position': [1, 2, 3], 'rotation': [20, 70, 0], 'scale': [2, 2, 2]") +
                group("e", "spatial', 'script", "", kScripted, "arm") + "," +
                placed("camera", "camera", {0, 0, 10}),
            scriptWith("onStart",
                       "local e = self.entity e:setWorldPosition(2, 1, 0) e:setWorldRotation(0, 0, 0) "
                       "e:turnTowards(vec3(-1, 0, 0), 30) "
                       "local p = world:toScreen(e:worldPosition()) local from, way = world:screenRay(p) "
                       "print(p.x > 640 and p.y < 360, (from + way * from:distance(vec3(2, 1, "
                       "0))):distance(vec3(2, 1, 0)) < 0.01, world:toScreen(vec3(0, 0, 11)))"));
        QCOMPARE(yard.run(), Names{"true\ttrue\tnil"});
        VERIFY_NEAR(yard.placeOf("e"), {2, 1, 0}, 0.001f);
        VERIFY_NEAR(std::get<glm::vec3>(yard.call("entity:forward", "e")), {-0.5f, 0, -0.866f}, 0.001f);
    }
};

} // namespace diorama

DIORAMA_SUITE(GameFeatureTest)
#include "game_feature_test.moc"
