#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "engine/ui/input.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

namespace diorama {

class AnswersTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDestroyedEntityKeepsItsLastValuesUntilOnDestroy() {
        Playing game(
            "{'id': 'room', 'policies': ['spatial'], 'components': {'transform': {'position': [10, 0, 0]}}}, "
            "{'id': 'foe', 'name': 'Foe', 'parent': 'room', 'policies': ['light', 'script', 'mortal'], "
            "'components': "
            "{'transform': {'position': [7, 0, 0]}, 'light': {'range': 3}, 'script': [{'source': 'a.lua'}]}}",
            {{"plugins/p.lua", "ecs.component('vitals', {hp = 0}, {derived = true}) ecs.policy('mortal', "
                               "{components = {'vitals'}})"},
             {"a.lua",
              "local function tell(self) local e = self.entity "
              "print(e:worldPosition().x, e.transform.position.x, e.light.range, e.light.enabled, "
              "e.vitals.hp, e.name, e.id, e.active, e.parent.id, e.camera, #e.script, e.valid) end "
              "return {onDisable = tell, onDestroy = tell, onUpdate = function(self) "
              "self.entity:translate(1, 0, 0) self.entity.vitals.hp = 4 "
              "self.entity.parent:destroy() for _ = 1, 3 do world:create{policies = {'light'}} end end}"}});
        const Entity foe = game["foe"];

        QCOMPARE(game.run(), Names(2, "18\t8\t3\ttrue\t4\tFoe\tfoe\ttrue\troom\tnil\t1\tfalse"));
        QCOMPARE(game.world().get<Transform>(foe)->position.x, 8.0f);
        QCOMPARE(worldMatrixOf(game.world(), foe)[3].x, 18.0f);

        game.run();
        QVERIFY(game.world().get<Transform>(foe) == nullptr);
        QCOMPARE(game.problems(), "");
    }

    void soDoesOneThatIsDestroyedInTheDestroyPass() {
        Playing game(
            scripted("a", {"a.lua"}) +
                ", {'id': 'b', 'name': 'b', 'policies': ['spatial', 'script'], 'components': "
                "{'transform': {'position': [5, 0, 0]}, 'script': [{'source': 'b.lua'}]}}",
            {{"a.lua", "return {onStart = function(self) self:destroy() end, onDestroy = function() "
                       "world:find('b'):destroy() end}"},
             {"b.lua", scriptWith("onDestroy", "print(world.frame, self.entity:worldPosition().x)")}});
        QCOMPARE(game.run(2), Names{"2\t5"});
    }

    void aSpawnedInstanceGoesWithItsLastMember_data() {
        QTest::addColumn<QString>("spawning");
        QTest::addColumn<int>("left");
        QTest::newRow("plain") << "world:spawn('bullet.scene.json')" << 0;
        QTest::newRow("variant") << "world:spawn('variant.scene.json')" << 0;
        QTest::newRow("moved out") << "world:spawn('bullet.scene.json'):children()[1].parent = nil" << 0;
        QTest::newRow("with a child") << "world:create{parent = world:spawn('bullet.scene.json')}" << 2;
        QTest::newRow("with a policy") << "world:spawn('bullet.scene.json', {policies = {'light'}})" << 1;
    }

    void aSpawnedInstanceGoesWithItsLastMember() {
        QFETCH(const QString, spawning);
        QFETCH(const int, left);
        Playing game(scripted("gun", {"gun.lua"}) + ", {'id': 'placed', 'prefab': 'bullet.scene.json'}",
                     {{"gun.lua", scriptWith("onStart", spawning.toStdString())},
                      {"fly.lua", scriptWith("onUpdate", "self.entity:destroy()")},
                      {"bullet.scene.json", sceneText(scripted("b", {"fly.lua"}))},
                      {"variant.scene.json",
                       sceneText("{'id': 'v', 'prefab': 'bullet.scene.json', 'policies': ['spatial']}")}});
        game.run(2);
        QCOMPARE(game.problems(), "");
        QCOMPARE(game.world().size(), 2U + left);
    }

    void missingFilesInPropertiesAndPluginFieldsAreErrors() {
        const Playing::Files files{{"a.lua", "return {properties = {skin = {type = 'texture'}, gun = {type = "
                                             "'model', default = 'gun.glb'}}}"},
                                   {"plugins/p.lua", "ecs.component('loot', {icon = {type = 'texture'}}) "
                                                     "ecs.policy('loot', {components = {'loot'}})"},
                                   {"here.png", ""}};

        const std::string problems =
            Playing(scripted("a", {"a.lua"}, "{'skin': 'gone.png'}") +
                        ", {'id': 'b', 'policies': ['loot'], 'components': {'loot': {'icon': 'lost.png'}}}",
                    files)
                .problems();
        VERIFY_CONTAINS(
            problems,
            "error: entity 'a': script.0.properties.skin: cannot use 'gone.png': there is no such file");
        VERIFY_CONTAINS(problems, "error: entity 'a': script.0.properties.gun: cannot use 'gun.glb'");
        VERIFY_CONTAINS(problems, "error: entity 'b': loot.icon: cannot use 'lost.png'");
        QCOMPARE(
            Playing(scripted("a", {"a.lua"}, "{'skin': 'here.png', 'gun': 'builtin:box'}"), files).problems(),
            "");
    }

    void literalPathsThatLeadNowhereGetWarnings() {
        const Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua", "return {later = function(n)\nworld:load 'two.scene.json'\nrequire('lib.lazy')\n"
                       "-- world:load('old.scene.json')\n--[[ require 'old'\n]] world:load('level' .. n) "
                       "print(\"require 'x'\") end}"},
             {"lib/lazy.lua",
              "\nreturn function() world:spawn(\"coin.scene.json\", {}) require 'gone' end"}});
        QCOMPARE(
            game.problems(),
            "a.lua:2:1: warning: world:load will not find 'two.scene.json': there is no such file\n"
            "lib/lazy.lua:2:1: warning: world:spawn will not find 'coin.scene.json': there is no such file\n"
            "lib/lazy.lua:2:1: warning: require will not find 'gone.lua': there is no such file\n");
    }

    void aRayOnALayerThatNothingHasIsWarnedOfOnce() {
        Playing game(
            scripted("a", {"a.lua"}) + ", {'id': 'w', 'active': false, 'policies': ['collider'], "
                                       "'components': {'collider': {'layer': 'walls'}}}",
            {{"a.lua",
              scriptWith("onUpdate", "world:raycast(vec3(0, 0, 0), vec3(1, 0, 0), 9, 'walls, wall')")}});
        game.run(3);
        QCOMPARE(game.problems(), "a.lua:2:1: warning: a query looks for the layer 'wall', which no collider "
                                  "has had; did you mean 'walls'?\n");
    }

    void aColourThatFadesPastItsRangeIsClamped() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua",
              scriptWith("onStart",
                         "local look = world:create{policies = {'render'}, components = {material = {color = "
                         "color(1, 1, 1, -0.1)}}}.material "
                         "look.color = color(1.02, 0.5, -0.01, -0.3) print(look.color:unpack()) look.color = "
                         "{0, 0, -0.2} "
                         "hud.text('fading', color(1, 1, 1, -0.001)) look.color = color(255, 128, 0)")}});
        QCOMPARE(game.run(), Names{"1\t0.5\t0\t0"});
        VERIFY_CONTAINS(game.problems(), "must be from 0 to 1, but is 255");
    }

    void keysAreNamedByTheirLatinLetterOrElseTheirPlace() {
        QCOMPARE(characterKeyName('!', '1'), "1");
        QCOMPARE(characterKeyName(U'ц', 'W'), "w");
        QCOMPARE(characterKeyName('Z', 'w'), "z");
        QCOMPARE(characterKeyName(U'é', '2'), "2");
        QCOMPARE(characterKeyName(';', ';'), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(AnswersTest)
#include "answers_test.moc"
