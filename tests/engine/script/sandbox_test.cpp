#include "tests/support/playing.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// A script that does `body` in each update, beside one that only prints.
struct Neighbours : Playing {
    explicit Neighbours(const std::string& body)
        : Playing(scripted("a", {"bad.lua", "good.lua"}),
                  {{"bad.lua", scriptWith("onUpdate", body)},
                   {"idle.lua", scriptWith("onEnable", "for _ = 1, 1000 do end")},
                   {"good.lua", scriptWith("onLateUpdate", "print(#('x'):rep(100000))")}}) {}
};

} // namespace

class SandboxTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFaultStopsOnlyItsScript_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("problem");
        const QString late = "bad.lua:2:1: error: entity 'a': stopped after running for 3 seconds";

        QTest::newRow("error") << "local x = nil + 1"
                               << "bad.lua:2:1: error: entity 'a': attempt to perform arithmetic";
        QTest::newRow("table thrown") << "error({})"
                                      << "bad.lua:2:1: error: entity 'a': table:";
        QTest::newRow("recursion") << "local function f() return 1 + f() end f()"
                                   << "stack overflow";
        QTest::newRow("loop") << "while true do end" << late;
        QTest::newRow("loop in pcall") << "while true do pcall(function() while true do end end) end" << late;
        QTest::newRow("loop in a handler") << "local function f() while true do end end xpcall(f, f)" << late;
        QTest::newRow("loop in coroutines")
            << "while true do pcall(coroutine.wrap(function() while true do end end)) end" << late;
        QTest::newRow("loop when closing")
            << "local function f() while true do end end coroutine.wrap(function() local x <close> = "
               "setmetatable({}, {__close = f}) f() end)()"
            << late;
        QTest::newRow("loop through callbacks")
            << "local e = world:create{} e:addScript('idle.lua') while true do e.active = not e.active end"
            << late;
        QTest::newRow("backtracking") << "string.find(('a'):rep(40), ('a-'):rep(20) .. 'b')" << late;
        QTest::newRow("plain search")
            << "string.find(('a'):rep(3e7), ('a'):rep(1e7) .. 'b', 1, true)" << late;
        QTest::newRow("endless move") << "table.move({}, 1, 1e15, 2)"
                                      << "a list may have at most";
        QTest::newRow("endless length") << "assert(('' ):rep(1e15) == '') table.insert(setmetatable({}, "
                                           "{__len = function() return 1e15 end}), 1, 1)"
                                        << "a list may have at most";
        QTest::newRow("undrained messages")
            << "local box, text = world:subscribe{}, ('x'):rep(1e6) while box do world:publish{text} end"
            << "the messages that wait in them may use 256 MiB";
        QTest::newRow("memory")
            << "local all = {('x'):rep(1 << 20)} while true do all[#all + 1] = all[1] .. #all end"
            << "bad.lua:1:1: error: entity 'a': out of memory: scripts may use 256 MiB";
        QTest::newRow("finalizer") << "setmetatable({}, {__gc = print})"
                                   << "__gc is not allowed";
        QTest::newRow("table that holds itself") << "local t = {} t.a, t.b = t, t world:create(t)"
                                                 << "holds itself";
    }

    void aFaultStopsOnlyItsScript() {
        QFETCH(const QString, body);
        QFETCH(const QString, problem);
        Neighbours game(body.toStdString());

        QCOMPARE(game.run(3), Names(3, "100000"));
        VERIFY_CONTAINS(game.problems(), problem.toStdString());
        QCOMPARE(std::ranges::count(game.problems(), '\n'), 1);
        QVERIFY(game.world().hasReportedErrors());
    }

    /// Over many frames, so that on a slow machine the time limit does not come first.
    void longNamesCountTowardsTheMemoryOfEntities() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua", scriptWith("onUpdate", "for _ = 1, 10 do world:create{name = ('x'):rep(1e6)} end")}});
        game.run(60);

        VERIFY_CONTAINS(game.problems(), "the entities that scripts make may use 512 MiB");
        QCOMPARE(std::ranges::count(game.problems(), '\n'), 1);
    }

    void scriptsThatStartMoreScriptsForEverAreStopped() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua",
              scriptWith("onStart", "world:create{}:addScript('a.lua') self.entity:addScript('a.lua')")}});
        game.run(2);

        VERIFY_CONTAINS(game.problems(), "kept starting more scripts");
        QCOMPARE(std::ranges::count(game.problems(), '\n'), 1);
    }

    void aFailingScriptCannotTurnItselfOnAgain() {
        Playing game(scripted("a", {"a.lua"}),
                     {{"a.lua", "return {onUpdate = function() error('oh') end, onDisable = function(self) "
                                "self.enabled = true end}"}});
        game.run(3);
        QCOMPARE(game.problems(), "a.lua:1:1: error: entity 'a': oh\n");
    }

    void theScriptThatWokeAFaultyOneGoesOn() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua",
              scriptWith("onStart", "for _ = 1, 50 do self.entity:addScript('b.lua') end print('done')")},
             {"b.lua", scriptWith("onAwake", "print('woke') while true do end")}});

        QCOMPARE(game.run(), (Names{"woke", "woke", "done"}));
        QCOMPARE(std::ranges::count(game.problems(), '\n'), 50);
        QVERIFY(game.problems().find("a.lua") == std::string::npos);
    }

    void nothingReachesOutside() {
        Neighbours game(
            R"(print(io, debug, package, dofile, loadfile, string.dump, os.execute, os.remove, os.getenv, os.exit)
                           print(select(2, load("\27Lua", "x", "b")))
                           print(getmetatable(self.entity), getmetatable(self), select(2, pcall(require, "link"))))");
        const Folder elsewhere;
        fs::create_symlink(elsewhere.write("secret.lua", "return 1"), game.folder / "link.lua");

        const Names lines = game.run();
        QCOMPARE(lines.at(0), "nil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil\tnil");
        VERIFY_CONTAINS(lines.at(1), "attempt to load a binary chunk");
        VERIFY_CONTAINS(lines.at(2), "entity\tscript\tcannot load 'link.lua': it is a link that leads out");

        VERIFY_CONTAINS(Playing(scripted("a", {"../a.lua"}), {}).problems(), "outside the project");
        VERIFY_CONTAINS(Playing(scripted("a", {"a.lua"}), {{"a.lua", "\x1bLuaT"}}).problems(),
                        "binary chunk");
    }

    void aModuleLoadsOnceAndACircleIsNamed() {
        Playing game(scripted("a", {"a.lua", "a.lua"}),
                     {{"a.lua", scriptWith("onStart", "require 'lib.once' print(pcall(require, 'x'))")},
                      {"lib/once.lua", "print('loading')"},
                      {"x.lua", "require 'y'"},
                      {"y.lua", "require 'x'"}});

        const Names lines = game.run();
        QCOMPARE(lines.size(), 3U);
        VERIFY_CONTAINS(lines.back(), "in a circle, through 'x.lua'");
    }

    void aTopLevelCannotChangeTheWorld() {
        VERIFY_CONTAINS(Playing(scripted("a", {"a.lua"}), {{"a.lua", "world:create{} return {}"}}).problems(),
                        "cannot be changed at the top level");
    }

    void aPrefabThatSpawnsItselfMeetsANamedLimit() {
        const std::string heavy =
            "{'id': 'cell', 'name': '" + std::string(100'000, 'x') + "'}, " + scripted("s", {"a.lua"});
        for (const auto& [callback, limit] :
             {std::pair("onAwake", "only 64 deep"), {"onUpdate", "may use 512 MiB"}}) {
            Playing game(scripted("a", {"a.lua"}),
                         {{"a.lua", scriptWith(callback, "world:spawn('p.scene.json')")},
                          {"p.scene.json", sceneText(heavy)}});
            game.run(15);
            VERIFY_CONTAINS(game.problems(), limit);
            QVERIFY(std::ranges::count(game.problems(), '\n') <= 300);
        }
    }

    void whatIsDestroyedOrDrainedNoLongerCounts() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua",
              "local text = ('x'):rep(1e6) local box = world:subscribe{} return {onUpdate = function()"
              " for _ = 1, 20 do world:create{name = text}:destroy() world:publish{text} end for _ in "
              "box:each() do end end}"}});
        game.run(30);
        QCOMPARE(game.problems(), "");
    }

    void loadingHasATimeLimitOfItsOwn() {
        Playing::Files files;
        Names sources;
        for (int i = 0; i < 50; ++i) {
            files[sources.emplace_back(fmt::format("s{}.lua", i))] = "while true do end";
        }
        const std::string problems = Playing(scripted("a", sources), files).problems();
        VERIFY_CONTAINS(
            problems, "s0.lua:1:1: error: entity 'a': script.0.source: stopped after running for 3 seconds");
        VERIFY_CONTAINS(
            problems,
            "script.5.source: not run, because top levels and init transforms have used up the 10 seconds");
    }

    void aPrefabThatSpawnsTwoOfItselfStopsAtTheFirstLimit() {
        Playing game(scripted("a", {"a.lua"}),
                     {{"a.lua", scriptWith("onAwake",
                                           "print('woke') for _ = 1, 2 do world:spawn('p.scene.json') end")},
                      {"p.scene.json", sceneText(scripted("s", {"a.lua"}))}});
        QCOMPARE(game.run().size(), 1U + 2 * 64);
        VERIFY_CONTAINS(game.problems(), "only 64 deep");
    }
};

} // namespace diorama

DIORAMA_SUITE(SandboxTest)
#include "sandbox_test.moc"
