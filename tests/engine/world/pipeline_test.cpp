#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <set>

namespace diorama {
namespace {

/// A World whose systems only note that they ran.
struct Rig {
    void add(const std::string& name, Step step, Names conflicts = {}) {
        step.run = [this, name](System& /*system*/) { ran.push_back(name); };
        schema.systems.add({.name = name,
                            .conflicts = std::move(conflicts),
                            .steps = {std::move(step)},
                            .make = [](World& /*world*/) { return std::make_unique<System>(); }});
        schema.policies.add({.name = name + "_policy", .systems = {name}});
    }

    Names run(std::optional<std::uint64_t> shuffleSeed = {}) {
        ran.clear();
        World world(schema, assets, config);
        if (shuffleSeed) {
            world.shuffle(*shuffleSeed);
        }
        world.step(0.1);
        return ran;
    }

    std::string problems() { return textOf(World(schema, assets, config).configProblems()); }

    Schema schema;
    AssetCache assets{fs::path()};
    WorldConfig config;
    Names ran;
};

} // namespace

class PipelineTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void runsStagesInPreOrder() {
        Rig rig;
        rig.add("draw", {.stage = "render", .needs = {"pose"}});
        rig.add("move", {.stage = "update", .provides = {"pose"}});
        rig.add("group", {.stage = "logic"});
        rig.add("keys", {.stage = "input"});

        QCOMPARE(rig.problems(), "");
        QCOMPARE(rig.run(), (Names{"keys", "group", "move", "draw"}));
    }

    void shufflingReordersOnlyWithinAStage() {
        Rig rig;
        rig.add("first", {.stage = "input"});
        rig.add("x", {.stage = "update"});
        rig.add("y", {.stage = "update"});

        std::set<Names> orders;
        for (std::uint64_t seed = 0; seed < 20; ++seed) {
            orders.insert(rig.run(seed));
        }
        QCOMPARE(orders, (std::set<Names>{{"first", "x", "y"}, {"first", "y", "x"}}));
    }

    void reportsAnUnknownStage() {
        Rig rig;
        rig.add("move", {.stage = "updat"});

        VERIFY_CONTAINS(rig.problems(), "'move' has a step on the unknown stage 'updat'");
        VERIFY_CONTAINS(rig.problems(), "did you mean 'update'?");
    }

    void reportsARepeatedStage() {
        Rig rig;
        rig.config.stages = std::vector<StageTree>{{"a", {{"b"}}}, {"b"}};

        VERIFY_CONTAINS(rig.problems(), "the stage 'b' is repeated");
    }

    void systemsConflictOnlyIfBothPoliciesAreAllowed() {
        Rig rig;
        rig.add("cpu", {.stage = "update"});
        rig.add("gpu", {.stage = "update"}, {"cpu"});
        VERIFY_CONTAINS(rig.problems(), "'cpu' (of the policy 'cpu_policy') conflicts with 'gpu'");

        rig.config.policies = {"gpu_policy"};
        QCOMPARE(rig.problems(), "");
        QCOMPARE(rig.run(), Names{"gpu"});
    }

    void reportsANeedThatIsNotMetInTime() {
        const auto withProviderOn = [](const char* stage, const char* provided) {
            Rig rig;
            rig.add("user", {.stage = "update", .needs = {"pose"}});
            rig.add("maker", {.stage = stage, .provides = {provided}});
            return rig.problems();
        };

        VERIFY_CONTAINS(withProviderOn("input", "poses"), "nothing provides it; did you mean 'poses'?");
        VERIFY_CONTAINS(withProviderOn("update", "pose"), "'maker' provides it on the same stage");
        VERIFY_CONTAINS(withProviderOn("destroy", "pose"), "only later, on 'destroy'");
    }
};

} // namespace diorama

DIORAMA_SUITE(PipelineTest)
#include "pipeline_test.moc"
