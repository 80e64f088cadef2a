#include "engine/schema/describe.h"
#include "engine/spatial/transform.h"
#include "engine/world/snapshot.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// Counts its runs, and adds the number in a file and that of another entity to its own.
constexpr const char* kSums =
    R"(ecs.component("term", { own = 0, remark = "", file = { type = "file" }, other = { type = "entity" } })
ecs.component("sum", { value = 0 }, { derived = true })
ecs.transform("add", { input = { "term.own", "term.file", "term.other" }, output = { "sum" }, run = function(entity)
  local term = entity.term
  print(entity.id)
  entity.sum.value = term.own + (term.file ~= "" and assets.json(term.file).n or 0) + (term.other and term.other.sum and term.other.sum.value or 0)
end })
ecs.policy("adding", { components = { "term" }, transforms = { "add" } }))";

std::string termOf(const std::string& id, const std::string& fields) {
    return "{'id': '" + id + "', 'policies': ['adding'], 'components': {'term': " + fields + "}}";
}

double sumOf(const Playing& game, const char* id) {
    return derivedValuesOf(game.world(), game[id])["sum"]["value"].number();
}

void setTerm(const Playing& game, const char* id, const std::string& fields) {
    game.world().configure(game[id], game.world().schema().authored("term")->id, json(fields));
}

std::string stageOrderOf(const World& world) {
    std::string order;
    for (const Pipeline::Stage& stage : world.pipeline().stages()) {
        order += stage.name + ' ';
    }
    return order;
}

Names printedByScript(const std::string& body, const std::string& more = "") {
    Playing game(scripted("a", {"a.lua"}) + more,
                 {{"a.lua", scriptWith("onStart", "local e = self.entity " + body)}});
    Names printed = game.run(2);
    printed.push_back(game.problems());
    return printed;
}

struct Seed {
    int number = 0;
};

struct Grown {
    int number = 0;
};

InitResult<Grown> growSlowly(const Seed& seed) {
    return Grown{seed.number * 2};
}

} // namespace

class OpenCoreTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stagesTakeTheirPlacesByAnchor() {
        const Playing game("", {{"plugins/p.lua",
                                 "ecs.stage('c', {inside = 'b'}) ecs.stage('a', {after = 'update'}) "
                                 "ecs.stage('b', {after = 'update'}) ecs.stage('z', {before = 'update'})"}});
        QCOMPARE(stageOrderOf(game.world()),
                 "input streaming logic messages start followers physics pointer z update "
                 "timelines a b c crowd animation late_update "
                 "transforms particles sound render skinning cameras destroy ");
        VERIFY_CONTAINS(Playing("", {{"plugins/p.lua", "ecs.stage('a', {after = 'updat'})"}}).problems(),
                        "'updat', which is unknown; did you mean 'update'?");
    }

    void aProjectsOwnPipelineGetsTheStagesThatItLacks() {
        Schema schema = builtinSchema();
        schema.addStage({"thinking", StageType::Place::After, "mine"});
        AssetCache assets{fs::path()};
        const World world(
            schema, assets,
            {.policies = Names{"rigidbody", "script"},
             .stages = std::vector<StageTree>{{"input"}, {"start"}, {"mine"}, {"update"}, {"destroy"}}});

        QCOMPARE(textOf(world.configProblems()), "");
        QCOMPARE(stageOrderOf(world), "input messages start mine thinking physics pointer update late_update "
                                      "transforms sound cameras destroy ");
    }

    void aProjectsNamesHideBuiltInOnes() {
        Playing game("{'id': 'a', 'policies': ['collider'], 'components': {'collider': {'mine': 2}}}, {'id': "
                     "'b', 'policies': ['rigidbody']}",
                     {{"plugins/p.lua",
                       "ecs.component('collider', {mine = 1}) ecs.stage('physics', {after = 'update'}) "
                       "ecs.system('input', {steps = {physics = {run = function() print('mine') end}}}) "
                       "ecs.policy('collider', {components = {'collider'}, systems = {'input'}})"}});
        QCOMPARE(game.run(), Names{"mine"});
        QCOMPARE(game.problems(), "");
        QCOMPARE(snapshotOf(game.world(), game["a"])["components"]["collider"]["mine"], Value(2));
        QVERIFY(game.world().get<Transform>(game["b"])->position.y < 0);
        VERIFY_CONTAINS(runDiorama("explain .", game.folder.path()).out,
                        "The project's policy 'collider' hides the built-in one");
    }

    void onlyItsOwnFieldsAndFilesRerunATransform() {
        Playing game(termOf("a", "{'own': 1, 'file': 'n.json'}") + "," + termOf("b", "{}"),
                     {{"plugins/p.lua", kSums}, {"n.json", "\xEF\xBB\xBF{\"n\": 10}\r\n"}});
        game.run();
        QCOMPARE(sumOf(game, "a"), 11);

        setTerm(game, "a", "{'own': 1, 'file': 'n.json', 'remark': 'x'}");
        QCOMPARE(game.run(), Names());

        game.folder.write("n.json", "{\"n\": 200}");
        game.world().assets().rescan();
        QTRY_VERIFY_WITH_TIMEOUT((game.world().takeAssetChanges(), sumOf(game, "a") == 201), 30'000);
        QCOMPARE(game.run(), Names{"a"});
    }

    void readersOfOtherEntitiesRerunOnceAndInOrder() {
        Playing game(termOf("a", "{'own': 1, 'other': {'entity': 'b'}}") + "," +
                         termOf("b", "{'own': 2, 'other': {'entity': 'c'}}") + "," +
                         termOf("c", "{'own': 4}"),
                     {{"plugins/p.lua", kSums}});
        QCOMPARE(sumOf(game, "a"), 7);
        game.run();

        setTerm(game, "c", "{'own': 5}");
        setTerm(game, "c", "{'own': 8}");
        QCOMPARE(game.run(), (Names{"c", "c", "b", "a"}));
        QCOMPARE(sumOf(game, "a"), 11);

        game.world().destroy(game["c"]);
        game.run();
        QCOMPARE(sumOf(game, "a"), 3);
    }

    void aCycleOfReadersFails() {
        VERIFY_CONTAINS(Playing(termOf("a", "{'other': {'entity': 'b'}}") + "," +
                                    termOf("b", "{'other': {'entity': 'a'}}"),
                                {{"plugins/p.lua", kSums}})
                            .problems(),
                        "'add' reads what another entity derives from its own result");
    }

    void aCycleThatIsMadeWhilePlayingIsReportedAndMends() {
        Playing game(termOf("a", "{'own': 1, 'other': {'entity': 'b'}}") + "," + termOf("b", "{'own': 2}"),
                     {{"plugins/p.lua", kSums}});
        game.run();
        setTerm(game, "b", "{'own': 2, 'other': {'entity': 'a'}}");
        game.run();
        VERIFY_CONTAINS(game.problems(), "derives from its own result");

        setTerm(game, "b", "{'own': 5}");
        game.run();
        QVERIFY(!game.world().hasInitFailures());
        QCOMPARE(sumOf(game, "a"), 6);
    }

    void aNullInAListOfDataIsFalse() {
        Playing game(scripted("a", {"a.lua"}),
                     {{"d.json", "[1, null, 3]"},
                      {"a.lua", scriptWith("onStart", "print(table.unpack(assets.json('d.json')))")}});
        QCOMPARE(game.run(), Names{"1\tfalse\t3"});
    }

    void aDataFileThatCannotBeReadSaysWhy() {
        const auto reading = [](const std::string& file) {
            return Playing(termOf("a", "{'file': '" + file + "'}"),
                           {{"plugins/p.lua", kSums}, {"bad.json", "{\n\"n\" 1}"}, {".env", "{}"}})
                .problems();
        };
        VERIFY_CONTAINS(reading("bad.json"), "bad.json:2");
        VERIFY_CONTAINS(reading(".env"), "scripts cannot read hidden files");
    }

    void aCostlyTransformIsPendingOnlyWhereAssetsAre() {
        Schema schema = builtinSchema();
        describeComponent<Seed>(schema, "seed", "").field("number", &Seed::number);
        describeDerived<Grown>(schema, "grown");
        describeCostlyTransform(schema, "grow", "", growSlowly);
        schema.policies.add({.name = "plant", .components = {"seed"}, .transforms = {"grow"}});

        Stage stage("{'id': 'a', 'policies': ['plant'], 'components': {'seed': {'number': 2}}}", schema);
        QCOMPARE(stage.world.get<Grown>(stage["a"])->number, 4);

        stage.assets.setWaits(false);
        for (const int number : {5, 6, 7}) {
            stage.world.modify<Seed>(stage["a"], [&](Seed& seed) { seed.number = number; });
        }
        QCOMPARE(stage.world.stateOf(stage["a"], *stage.schema.transforms.find("grow")), InitState::Pending);
        QTRY_VERIFY_WITH_TIMEOUT((stage.world.takeAssetChanges(), stage.world.runningJobs() == 0), 30'000);
        QCOMPARE(stage.world.get<Grown>(stage["a"])->number, 14);
    }

    void scriptsChangePolicies() {
        QCOMPARE(printedByScript("e:addPolicy('render', {mesh = {source = 'builtin:box'}, transform = {scale "
                                 "= {2, 2, 2}}}) print(e.bounds.max.x, e.transform.scale.x) "
                                 "print(pcall(e.removePolicy, e, 'spatial')) e:removePolicy('render') "
                                 "print(pcall(e.addPolicy, e, 'render', {mesh = {source = 'no.glb'}}) or "
                                 "e.mesh) e:removePolicy('script') print(table.concat(e:policies(), ' '))"),
                 (Names{"0.5\t2", "false\t'spatial' is required by light, render; remove that first", "nil",
                        "spatial light", ""}));
    }

    void scriptsFindDescendantsAndScripts() {
        QCOMPARE(printedByScript("print(e:find('Deep').id, e:find('a'), e:script('a.lua') == self, "
                                 "e:script('b.lua'), e:find('Deep'):script('a.lua'))",
                                 ", {'id': 'b', 'parent': 'a'}, {'id': 'c', 'name': 'Deep', 'parent': 'b'}"),
                 (Names{"c\tnil\ttrue\tnil\tnil", ""}));
        VERIFY_CONTAINS(printedByScript("missing()").back(), "a.lua:2:1: error");
        VERIFY_CONTAINS(printedByScript("missing()").back(),
                        "attempt to call a nil value (global 'missing')");
    }

    void creatingIsAnswered() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua", "local box = world:subscribe{'entity.created'} return {"
                       "onStart = function() world:publish{'entity.create', {name = 'New'}, 'tag'} end, "
                       "onUpdate = function() for message in box:each() do print(message[2].name, "
                       "message[3]) end end}"}});
        QCOMPARE(game.run(4), Names{"New\ttag"});
        QCOMPARE(game.problems(), "");
    }

    void aTransformDependsOnJustTheFieldsThatItRead() {
        Playing game("{'id': 'a', 'policies': ['p', 'spatial'], 'components': {'c': {'boss': {'entity': "
                     "'b'}}}}, {'id': 'b', 'policies': ['p', 'spatial']}",
                     {{"plugins/p.lua",
                       R"(ecs.component("c", {boss = {type = "entity"}, max = 1, bonus = 0, regen = 0})
ecs.component("sum", {value = 0}, {derived = true})
ecs.transform("add", {input = {"c.boss"}, output = {"sum"}, run = function(e)
  if e.c.boss then print("ran") e.sum.value = e.c.boss.c.max + e.c.bonus + e:worldPosition().x end
end})
ecs.policy("p", {components = {"c"}, transforms = {"add"}}))"}});
        const auto set = [&](const char* id, const char* component, const std::string& fields) {
            game.world().configure(game[id], game.world().schema().authored(component)->id, json(fields));
            return game.run().size();
        };
        game.run();

        QCOMPARE(set("b", "c", "{'regen': 5}"), 0U);
        QCOMPARE(set("a", "c", "{'boss': {'entity': 'b'}, 'regen': 5}"), 0U);
        QCOMPARE(set("b", "c", "{'max': 10}"), 1U);
        QCOMPARE(set("a", "c", "{'boss': {'entity': 'b'}, 'bonus': 200}"), 1U);
        QCOMPARE(set("a", "transform", "{'position': [3000, 0, 0]}"), 1U);
        QCOMPARE(sumOf(game, "a"), 3210);
    }

    void aStageWithoutStepsStillAnchorsOthers() {
        Schema schema = builtinSchema();
        schema.addStage({"plan", StageType::Place::Inside, "ai"});
        schema.addStage({"ai", StageType::Place::Before, "update"});
        Diagnostics problems;
        const std::vector<StageTree> stages =
            completedStages({{"update"}, {"physics"}}, {"plan"}, schema, problems);
        QVERIFY((stages == std::vector<StageTree>{{"ai", {{"plan"}}}, {"update"}, {"physics"}}));
    }
};

} // namespace diorama

DIORAMA_SUITE(OpenCoreTest)
#include "open_core_test.moc"
