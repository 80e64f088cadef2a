#include "engine/script/lua/lua_system.h"
#include "engine/ui/hud.h"
#include "engine/world/snapshot.h"
#include "tests/support/allocations.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>

namespace diorama {
namespace {

/// What a script prints from onStart, and then what is reported.
Names outputOf(const std::string& body) {
    Playing game(scripted("a", {"a.lua"}),
                 {{"a.lua", scriptWith("onStart", "local e = self.entity " + body)}, {"b.lua", "return {}"}});
    return game.runAndReport();
}

} // namespace

class LuaApiTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void vectorsDoMaths() {
        QCOMPARE(
            outputOf(
                "local v = vec3(3, 0, 4) print(v:length(), v:normalized(), -v + 2 * v / 4, v == vec3(3, 0, "
                "4))"
                "print(vec3(1, 0, 0):cross(vec3(0, 1, 0)), v:dot(v), v:lerp(vec3(), 0.5).x, v:unpack())"),
            (Names{"5\t(0.6, 0, 0.8)\t(-1.5, 0, -2)\ttrue", "(0, 0, 1)\t25\t1.5\t3\t0\t4"}));
    }

    void everyFieldCanBeReadAndWritten() {
        QCOMPARE(
            outputOf("e.transform.position = vec3(0.1, 2, 3) e.transform.scale = {2, 2, 2} e:rotate(0, 90, 0)"
                     "e.light.type = 'spot' e.light.color = '#ff0000' e.light.intensity = 0.3 "
                     "e.light.enabled = false "
                     "print(e.transform.position, e.transform.rotation.y, e:forward():distance(vec3(-1, 0, "
                     "0)) < 1e-6)"
                     "print(e.light.type, e.light.color.g, e.light.intensity, e.light.live, e.mesh)"),
            (Names{"(0.1, 2, 3)\t90\ttrue", "spot\t0\t0.3\tfalse\tnil"}));
    }

    void aMistakeSaysWhatToWrite() {
        VERIFY_CONTAINS(outputOf("e.transform.position.x = 1").at(0),
                        "a.lua:2:1: error: entity 'a': a vector is a copy and cannot be changed; assign");
        VERIFY_CONTAINS(outputOf("e.light.intensity = -1").at(0), "light.intensity: must be at least 0");
        VERIFY_CONTAINS(outputOf("e.light.colour = 1").at(0), "did you mean 'color'?");
        VERIFY_CONTAINS(outputOf("print(e.position)").at(0), "did you mean 'transform.position'?");
        VERIFY_CONTAINS(outputOf("e:rotate(0 / 0, 0, 0)").at(0), "expected finite numbers");
        VERIFY_CONTAINS(outputOf("e.parent = e").at(0), "cannot go inside itself");
        VERIFY_CONTAINS(outputOf("world.find('a')").at(0), "call it with a colon");
        VERIFY_CONTAINS(outputOf("input.down('spcae')").at(0), "did you mean 'space'?");
        VERIFY_CONTAINS(outputOf("world:create{policies = {'rendr'}}").at(0), "did you mean 'render'?");
        VERIFY_CONTAINS(outputOf("e:addScript('c.lua')").at(0), "cannot load 'c.lua'");
    }

    void aDestroyedEntityIsHarmless() {
        QCOMPARE(
            outputOf(
                "local x = world:create{name = 'X', policies = {'light'}} local light = x.light x:destroy()"
                "local y = world:create{name = 'Y', policies = {'light'}}"
                "x.active = false x.parent = e x.name = 'Z' x:rotate(1, 2, 3) x:destroy() light.range = 1 "
                "x.light.enabled = false x:addScript('b.lua').enabled = true "
                "print(x.valid, x.name, x == y, #x:scripts(), world:create{parent = x}.valid, "
                "world:find('X'))"
                "print(y.active, y.light.range, y.light.enabled, #y:scripts())"),
            (Names{"false\tX\tfalse\t0\tfalse\tnil", "true\t20\ttrue\t0"}));
    }

    void eachSkipsThoseThatAreSwitchedMeanwhile() {
        QCOMPARE(
            outputOf(
                "e.light.enabled = false local all = {} "
                "for i = 1, 5 do all[i] = world:create{policies = {'light'}, active = i < 5} end "
                "local count = 0 for entity, light, transform in world:each('light', 'transform') do "
                "  count = count + 1 assert(light == entity.light and transform == entity.transform)"
                "  for _, other in ipairs(all) do other.active = false other.active = true end end "
                "print(count) count = 0 for _ in world:each('light') do count = count + 1 end print(count)"),
            (Names{"1", "5"}));
    }

    void propertiesHaveTypesAndAReferenceMayPointForwards() {
        Playing game(scripted("a", {"a.lua"}, "{'speed': 0.1, 'target': {'entity': 'b'}, 'old': 1}") +
                         ", {'id': 'b', 'name': 'B'}",
                     {{"a.lua", "return {properties = {speed = 90, target = {type = 'entity'}, mode = "
                                "{choices = {'x', 'y'}}, at = vec3(1, 2, 3)},"
                                "onAwake = function(self) print(self.speed, self.target.name, self.mode, "
                                "self.at) self.mode = 'y' end}"}});

        QCOMPARE(game.run(), Names{"0.1\tB\tx\t(1, 2, 3)"});
        VERIFY_CONTAINS(game.problems(), "warning: entity 'a': script.0.properties.old: no such property");
        QCOMPARE(snapshotOf(game.world(), game["a"])["components"]["script"].items()[0]["properties"],
                 json("{'speed': 0.1, 'target': {'entity': 'b'}, 'old': 1, 'mode': 'y', 'at': [1, 2, 3]}"));
    }

    void allThatIsWrongWithScriptsIsReportedBeforeAnyWakes() {
        Playing game(
            scripted("a", {"good.lua", "syntax.lua", "god.lua", "empty.lua"}, "{'speed': -1}"),
            {{"good.lua",
              "return {properties = {speed = {default = 1, min = 0}}, onAwake = print,\nonupdate = print}"},
             {"syntax.lua", "\nreturn {{"},
             {"empty.lua", ""}});

        QCOMPARE(game.run(0), Names());
        VERIFY_CONTAINS(game.problems(), "script.0.properties.speed: must be at least 0");
        VERIFY_CONTAINS(game.problems(),
                        "syntax.lua:2:1: error: entity 'a': script.1.source: unexpected symbol");
        VERIFY_CONTAINS(game.problems(), "did you mean 'good.lua'?");
        VERIFY_CONTAINS(game.problems(),
                        "empty.lua:1:1: error: entity 'a': script.3.source: a script must return a table");
        VERIFY_CONTAINS(game.problems(),
                        "good.lua:2:1: warning: 'onupdate' is not a callback; did you mean 'onUpdate'?");
    }

    void aReloadKeepsStateAndSurvivesAMistake() {
        const auto version = [](const std::string& word, int step) {
            return fmt::format("return {{properties = {{step = {}}}, onUpdate = function(self) self.n = "
                               "(self.n or 0) + self.step print({}, self.n) end}}",
                               step, word);
        };
        Playing game(scripted("a", {"a.lua"}),
                     {{"a.lua", version("'old'", 1)}, {"word.lua", "return 'one'"}});
        QCOMPARE(game.run(), Names{"old\t1"});

        game.rewrite("a.lua", "return {{");
        QCOMPARE(game.run(), Names{"old\t2"});
        game.rewrite("a.lua", version("error()", 1));
        QCOMPARE(game.run(2), Names());

        game.rewrite("a.lua", version("require 'word'", 10));
        QCOMPARE(game.run(), Names{"one\t13"});
        game.rewrite("word.lua", "return 'two'");
        QCOMPARE(game.run(), Names{"two\t23"});
    }

    void anotherSceneReplacesThisOneAtTheEndOfTheFrame() {
        Playing game(scripted("a", {"a.lua"}),
                     {{"a.lua", "return {onDestroy = function(self) print('bye', self.entity.name) end,"
                                "onUpdate = function() world:load(world.frame == 1 and 'bad.scene.json' or "
                                "'next.scene.json') end}"},
                      {"b.lua", scriptWith("onAwake", "print('hello', self.entity.id)")},
                      {"bad.scene.json", sceneText(scripted("x", {"a.lua", "gone.lua"}))},
                      {"next.scene.json", sceneText(scripted("a", {"b.lua"}))}});

        QCOMPARE(game.run(), Names());
        VERIFY_CONTAINS(game.problems(), "bad.scene.json:2:");
        QCOMPARE(game.run(), (Names{"bye\ta", "hello\ta"}));
    }

    void aTapBetweenFramesIsSeenOnceAndClicksAButton() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua",
              scriptWith("onUpdate",
                         "print(input.pressed('w'), input.down('w'), hud.button('Go'), hud.button('Go'))")}});
        Input& input = *game.world().system<Input>();
        game.run();

        game.world().system<Hud>()->items()[1].max = {50, 50};
        input.setMouse({10, 10});
        for (const bool down : {true, false}) {
            input.setKey("w", down);
            input.setKey("mouse_left", down);
        }
        QCOMPARE(game.run(2), (Names{"true\ttrue\tfalse\ttrue", "false\tfalse\tfalse\tfalse"}));
    }

    void aSteadyFrameAllocatesNothing() {
        Names entities{
            "{'policies': ['camera', 'script'], 'components': {'script': [{'source': 'eye.lua'}]}}",
            "{'id': 'room', 'name': 'room', 'policies': ['render']}",
            "{'parent': 'room', 'policies': ['light']}", scripted("blinker", {"b.lua"})};
        for (int i = 0; i < 21; ++i) {
            entities.push_back(scripted(std::to_string(i), {"a.lua"}));
        }

        Playing game(
            fmt::to_string(fmt::join(entities, ",")),
            {{"eye.lua", scriptWith("onBeginRender", "self.fov = self.entity.camera.fov")},
             {"b.lua", "return {onEnable = function() end, onUpdate = function() end}"},
             {"a.lua",
              scriptWith("onUpdate",
                         R"(local e, room, blinker = self.entity, world:find("room"), world:find("blinker")
                          self.other = self.other or blinker:scripts()[1]
                          e:rotate(0, e.light.range * dt, 0)
                          e.light.enabled, room.active, self.other.enabled = not e.light.enabled, not room.active, not self.other.enabled
                          e.light.intensity = world.time
                          for _, light in world:each("light") do self.range = light.range end)")}});
        const auto& lua = *game.world().system<LuaSystem>();

        const std::uint64_t cold = allocationsSoFar();
        game.run(6);
        const std::uint64_t inCpp = allocationsSoFar();
        const std::uint64_t inLua = lua.allocations();
        QVERIFY(inCpp > cold && inLua > 0);

        for (int frame = 0; frame < 50; ++frame) {
            game.world().step(0.1);
        }
        QCOMPARE(allocationsSoFar() - inCpp, 0U);
        QCOMPARE(lua.allocations() - inLua, 0U);
        QCOMPARE(game.problems(), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(LuaApiTest)
#include "lua_api_test.moc"
