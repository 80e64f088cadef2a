#include "engine/world/snapshot.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

constexpr const char* kHealth = R"(ecs.component("health", { max = 100, regen = { default = 1, min = 0 } })
ecs.component("vitals", { current = 0 }, { derived = true })
ecs.transform("fill", { input = { "health" }, output = { "vitals" }, run = function(e) e.vitals.current = e.health.max end })
ecs.system("regenerate", { steps = { update = { provides = { "vitality" }, run = function(world, dt)
  for _, health, vitals in world:each("health", "vitals") do vitals.current = vitals.current + health.regen * dt end
end } } })
ecs.policy("mortal", { requires = { "spatial" }, components = { "health", "vitals" }, transforms = { "fill" }, systems = { "regenerate" } })
)";

constexpr const char* kMortal =
    "{'id': 'a', 'policies': ['mortal'], 'components': {'health': {'max': 50, 'regen': 10}}}";

std::string problemsWithPlugin(const std::string& more,
                               const std::string& entities = "{'id': 'a', 'policies': ['mortal', 'extra']}") {
    return Playing(entities, {{"plugins/a.lua", kHealth}, {"plugins/b.lua", more}}).problems();
}

} // namespace

class PluginTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itsTransformAndSystemRunAndFollowEnabled() {
        Playing game(kMortal, {{"plugins/a.lua", kHealth}});
        const auto current = [&] { return derivedValuesOf(game.world(), game["a"])["vitals"]["current"]; };
        const ComponentId health = game.world().schema().authored("health")->id;

        game.run(2);
        QCOMPARE(current(), Value(52));

        game.world().configure(game["a"], health, json("{'max': 7, 'enabled': false}"));
        game.run(2);
        QCOMPARE(current(), Value(7));
    }

    void itGetsTheSameErrorsAsABuiltInFeature() {
        VERIFY_CONTAINS(
            problemsWithPlugin(
                "", "{'id': 'a', 'policies': ['mortal'], 'components': {'health': {'regen': -1}}}"),
            "health.regen: must be at least 0");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.policy('extra', {conflicts = {'mortal'}})"),
                        "'mortal' conflicts with 'extra'");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.transform('t', {output = {'vitals'}, run = print}) "
                                           "ecs.policy('extra', {transforms = {'t'}})"),
                        "'fill' and 't' both produce 'vitals'");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.system('s', {steps = {input = {needs = {'vitality'}, run = "
                                           "print}}}) ecs.policy('extra', {systems = {'s'}})"),
                        "'regenerate' provides it only later");
    }

    void aWrongDeclarationIsPlacedInItsFile() {
        VERIFY_CONTAINS(problemsWithPlugin("\necs.policy('extra', {components = {'helth'}})"),
                        "plugins/b.lua:2:1: error: the policy 'extra' names the unknown component 'helth'; "
                        "did you mean 'health'?");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.policy('extra', {require = {}})"),
                        "b.lua:1:1: error: 'extra': unknown key 'require'; did you mean 'requires'?");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.component('health', {})"),
                        "there is already a component called 'health'");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.component('c', {n = {default = -1, min = 0}})"),
                        "the default of 'n': must be at least 0");
        VERIFY_CONTAINS(problemsWithPlugin("ecs.transform('t', {output = {'model'}, run = print})"),
                        "only the engine can make 'model'");
    }

    void aTransformMayWriteOnlyItsOutputs() {
        VERIFY_CONTAINS(
            problemsWithPlugin("ecs.transform('t', {run = function(e)\ne:destroy() end}) ecs.policy('extra', "
                               "{transforms = {'t'}})"),
            "b.lua:2:1: error: entity 'a': transform t: the World cannot be changed beyond its outputs");
    }

    void aStepThatFailsIsReportedOnce() {
        Playing game("", {{"plugins/a.lua", "ecs.system('s', {steps = {update = {run = function() "
                                            "error('oh') end}}}) ecs.policy('p', {systems = {'s'}})"}});
        game.run(3);
        QCOMPARE(game.problems(), "plugins/a.lua:1:1: error: system s: oh; this step is not run again\n");
    }

    void theCommandLineKnowsIt() {
        const Playing game(kMortal, {{"plugins/a.lua", kHealth}});
        const auto outputFor = [&](const char* call) { return runDiorama(call, game.folder.path()).out; };

        VERIFY_CONTAINS(outputFor("explain . a"), "fill (health -> vitals): ready");
        VERIFY_CONTAINS(outputFor("explain ."), "system regenerate, of the policy mortal; provides vitality");
        VERIFY_CONTAINS(outputFor("schema"), "regen");
        QCOMPARE(outputFor("schema --lua"), "");
        VERIFY_CONTAINS(game.folder.read(".diorama/api.lua"), "---@field max number\n---@field regen number");
    }
};

} // namespace diorama

DIORAMA_SUITE(PluginTest)
#include "plugin_test.moc"
