#include "engine/script/native_script.h"
#include "engine/script/scripts.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>

#include <random>
#include <set>

namespace diorama {
namespace {

/// Does random things from random callbacks, and notes every rule that is broken.
struct Referee final : System {
    explicit Referee(World& owner) : world(owner) {}

    void meddle();

    void insist(bool holds, const char* rule) {
        if (!holds) {
            broken.emplace(rule);
        }
    }

    World& world;
    std::mt19937 random;
    int deedsLeft = 0;
    std::vector<Entity> entities;
    std::set<Script*> scripts;
    std::set<std::string> broken;
    int callbacks = 0;
};

class Meddler : public NativeScript {
public:
    void onAwake() override { receive(!std::exchange(awake, true), "onAwake comes once"); }
    void onEnable() override {
        receive(awake && !std::exchange(on, true), "onEnable follows onAwake or onDisable");
    }
    void onStart() override { receive(on && !std::exchange(started, true), "onStart comes once, when on"); }
    void onDisable() override { receive(std::exchange(on, false), "onDisable follows onEnable"); }

    void onLateUpdate(double /*seconds*/) override {
        receive(on && started && std::exchange(lastLateUpdate, world().frame()) != world().frame(),
                "one late update a frame");
    }

    void onDestroy() override {
        receive(!on && referee().scripts.erase(this) == 1, "onDestroy comes once, when off");
    }

    bool awake = false;
    bool on = false;
    bool started = false;
    std::uint64_t lastLateUpdate = 0;

protected:
    void onCreated() override { referee().scripts.insert(this); }

    Referee& referee() const { return *world().system<Referee>(); }

    void receive(bool isInOrder, const char* rule) const {
        referee().insist(isInOrder, rule);
        referee().meddle();
    }
};

class BusyMeddler final : public Meddler {
public:
    void onUpdate(double /*seconds*/) override {
        receive(on && started && std::exchange(lastUpdate, world().frame()) != world().frame(),
                "one update a frame");
    }

    std::uint64_t lastUpdate = 0;
};

void Referee::meddle() {
    ++callbacks;
    while (deedsLeft > 0 && random() % 2 == 0) {
        --deedsLeft;
        const auto anyEntity = [&] {
            return entities[entities.size() - 1 - random() % std::min<std::size_t>(entities.size(), 12)];
        };
        const Entity entity = anyEntity();
        const auto own = world.system<Scripts>()->on(entity);
        Script* script = own.empty() ? nullptr : own[random() % own.size()].get();

        if (const auto deed = random() % 20; deed < 6) {
            world.setActive(entity, random() % 3 != 0);
        } else if (deed < 11 && script != nullptr) {
            script->setEnabled(random() % 3 != 0);
        } else if (deed == 11 && script != nullptr) {
            script->destroy();
        } else if (deed == 12) {
            world.destroy(entity);
        } else if (deed == 13 || deed == 14) {
            world.setParent(entity, deed == 13 ? anyEntity() : Entity());
        } else if (deed == 15 || deed == 16) {
            entities.push_back(
                world.create({.parent = deed == 15 && world.valid(entity) ? entity : Entity()}));
        } else {
            world.system<Scripts>()
                ->add(entity, random() % 2 == 0 ? "native:meddler" : "native:busy")
                .value();
        }
    }
}

struct Counter final : NativeScript {
    void onUpdate(double /*seconds*/) override {
        count += step;
        if (count > 10) {
            throw std::runtime_error("too many");
        }
    }

    int step = 1;
    int count = 0;
};

Schema withNativeScripts() {
    Schema schema = builtinSchema();
    describeScript<Meddler>(schema, "meddler");
    describeScript<BusyMeddler>(schema, "busy");
    describeScript<Counter>(schema, "counter").field("step", &Counter::step);
    describeSystem<Referee>(schema, "referee", "");
    schema.policies.add({.name = "refereed", .systems = {"referee"}});
    return schema;
}

void checkQueues(Referee& referee) {
    std::map<Callback, std::multiset<Script*>> expected;
    for (Script* script : referee.scripts) {
        const auto& meddler = static_cast<const Meddler&>(*script);
        const bool live =
            script->valid() && script->enabled() && referee.world.activeInHierarchy(script->entity());
        referee.insist(meddler.on == live, "a script is on exactly when it is live");

        if (live) {
            expected[meddler.started ? Callback::LateUpdate : Callback::Start].insert(script);
        }
        if (live && meddler.started && dynamic_cast<BusyMeddler*>(script) != nullptr) {
            expected[Callback::Update].insert(script);
        }
    }

    for (const Callback callback : {Callback::Start, Callback::Update, Callback::LateUpdate}) {
        referee.insist(std::ranges::is_permutation(referee.world.system<Scripts>()->queued(callback),
                                                   expected[callback]),
                       "each queue holds exactly the live scripts that define its callback");
    }
}

} // namespace

class NativeScriptTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theRulesHoldUnderRandomOperationsFromRandomCallbacks() {
        const Schema schema = withNativeScripts();
        int callbacks = 0;

        for (unsigned seed = 0; seed < 300; ++seed) {
            Stage stage("", schema);
            Referee& referee = *stage.world.system<Referee>();
            referee.random.seed(seed);
            stage.world.shuffle(seed);

            for (int frame = 0; frame < 25; ++frame) {
                referee.deedsLeft = 40;
                referee.entities.push_back(stage.world.create({}));
                stage.world.system<Scripts>()->add(referee.entities.back(), "native:busy").value();
                checkQueues(referee);
                stage.world.step(0.1);
                checkQueues(referee);
            }

            referee.deedsLeft = 0;
            while (const Entity root = stage.world.firstChild({})) {
                stage.world.destroy(root);
            }
            stage.world.step(0.1);
            referee.insist(referee.scripts.empty(), "every script gets onDestroy");

            QVERIFY2(referee.broken.empty(),
                     fmt::format("seed {}: {}", seed, fmt::join(referee.broken, "; ")).c_str());
            callbacks += referee.callbacks;
        }
        QVERIFY(callbacks > 100'000);
    }

    void aSceneGivesItItsPropertiesAndAnExceptionDisablesIt() {
        Playing game(scripted("a", {"native:counter"}, "{'step': 4}"), {}, withNativeScripts());
        game.run(9);

        const auto& counter =
            static_cast<const Counter&>(*game.world().system<Scripts>()->on(game["a"]).front());
        QCOMPARE(counter.count, 12);
        QVERIFY(!counter.enabled());
        QCOMPARE(game.problems(), "native:counter: error: entity 'a': too many\n");
    }

    void anUnknownOneIsAnError() {
        VERIFY_CONTAINS(Playing(scripted("a", {"native:conter"}), {}, withNativeScripts()).problems(),
                        "did you mean 'native:counter'?");
    }
};

} // namespace diorama

DIORAMA_SUITE(NativeScriptTest)
#include "native_script_test.moc"
