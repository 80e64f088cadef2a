#include "engine/builtin_schema.h"
#include "engine/history/inquiry.h"
#include "engine/history/past.h"
#include "engine/ui/input.h"
#include "serialization/game.h"
#include "serialization/replay/recorder.h"
#include "serialization/replay/replayer.h"
#include "serialization/reports.h"
#include "serialization/storage_file.h"
#include "tests/support/arm.h"
#include "tests/support/outdoors.h"
#include "tests/support/samples.h"
#include "tests/support/scenery.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include <random>

namespace diorama {
namespace {

constexpr const char* kHealthPlugin = R"(
ecs.component('health', {max = 10})
ecs.component('vitals', {now = 0}, {derived = true})
ecs.transform('fill', {input = {'health.max'}, output = {'vitals'}, run = function(e) e.vitals.now = e.health.max end})
ecs.policy('mortal', {components = {'health', 'vitals'}, transforms = {'fill'}})
)";

/// Does something else to the scene in each frame, by chance, the clock and the keys.
constexpr const char* kMeddler = R"(
local made, count = {}, 0
local function any(list) return list[math.random(#list)] end
local function named() return world:find(any{'crate', 'lamp', 'smoke', 'wall', 'sick', 'lift', 'arm', 'hat'}) end
local function some() local e = #made > 0 and any(made) return e and e.valid and e or nil end
local deeds = {
  function() local e = named() e.active = not e.active or math.random() < 0.5 end,
  function() local e = world:find('lamp') e.light.enabled = not e.light.enabled e.light.intensity = math.random() end,
  function() made[#made + 1] = world:spawn('ball.scene.json', {parent = some()}) end,
  function() count = count + 1 made[#made + 1] = world:create{name = 'm' .. count, policies = {'render'}} end,
  function() local e = some() if e then e:destroy() end end,
  function() local e = some() if e then e.parent = math.random() < 0.5 and world:find('lamp') or nil e.name = 'n' .. world.frame end end,
  function() local e = some() if e and e.light then e:removePolicy('light') elseif e then e:addPolicy('light', {light = {range = world.frame}}) end end,
  function() world:find('arm'):crossFade(any{'bend', 'lean'}, 0.3) end,
  function() local e = world:find('sick') if math.random() < 0.3 then e.health.max = world.frame else e.vitals.now = e.vitals.now - 1 end end,
  function() world:find('agent'):goTo(vec3(math.random(-8, 8), 0, math.random(-8, 8))) end,
  function() world:find('crate'):addImpulse(vec3(os.clock() * 1000 % 2 - 1, 3, os.time() % 2)) end,
  function() local s = world:find('idle'):scripts()[1] s.enabled = not s.enabled end,
  function() if math.random() < 0.1 then world:load('main.scene.json') end end,
}
return {onUpdate = function(self)
  any(deeds)()
  if input.down('w') then world:find('lamp'):translate(input.mouseMovement() / 100) end
end}
)";

Folder::Files busyProject() {
    const std::string entities =
        std::string(kGround) + "," + placed("area", "navigation", {}, "'size': [20, 6, 20]") + "," +
        placed("lamp", "light", {0, 3, 0}) + "," + placed("smoke", "particles", {2, 0, 0}, "'rate': 50") +
        group("agent", "crowd", "'position': [-5, 0, 0]") +
        thing("wall", "collider", "'scale': [0.3, 2, 6]") +
        thing("crate", "rigidbody", "'position': [3, 4, 0]") + group("sick", "mortal', 'spatial", "") +
        thing("lift", "collider', 'timeline", "",
              "'timeline': {'loop': true, 'tracks': [{'field': 'transform.position', 'keys': [{'time': 0, "
              "'value': [6, 0, 6]}, {'time': 1, 'value': [6, 2, 6]}]}]}") +
        "," + armEntity("'clip': 'lean'", "'animation'", "'layer': [{'clip': 'bend', 'weight': 0.5}]") +
        thing("hat", "attachment", "", "'attachment': {'joint': 'hand'}", "arm") + "," +
        scripted("idle", {"idle.lua"}) + "," + scripted("s", {"a.lua"});
    return {{"diorama.json", R"({"plugins": ["health.lua"]})"},
            {"health.lua", kHealthPlugin},
            {"main.scene.json", sceneText(entities)},
            {"ball.scene.json",
             sceneText(placed("b", "rigidbody", {0, 6, 3}) + thing("skin", "spatial", "", "", "b"))},
            {"arm.gltf", armGltf()},
            {"idle.lua", "return {}"},
            {"a.lua", kMeddler}};
}

std::string entitiesOf(const World& world) {
    const std::string dump = dumpJson(world);
    return dump.substr(dump.find("\"entities\""));
}

/// Empty if they are equal, and otherwise the first lines that differ.
std::string firstDifference(const std::string& got, const std::string& wanted) {
    const std::size_t at = std::ranges::mismatch(got, wanted).in1 - got.begin();
    const auto around = [&](const std::string& text) {
        return text.substr(text.rfind('\n', at) + 1, 40) + "..." +
               text.substr(at - std::min<std::size_t>(at, 100), 200);
    };
    return got == wanted ? "" : around(got) + "\nis not\n" + around(wanted);
}

/// A game with a History, which is recorded, and may be a replay.
struct Watched {
    explicit Watched(const Folder::Files& files, std::optional<Recording> replay = {},
                     std::size_t cap = History::kUsualCap) {
        folder.writeAll(files);
        const Target target = resolveTarget(folder.path(), problems).value();
        project = target.project;

        WorldServices services{
            .report = [this](const Diagnostic& diagnostic) { problems.push_back(diagnostic); }};
        usePrivateStorage(Value::object({}), services);
        if (replay) {
            replayer.emplace(std::move(*replay), services);
        }
        recorder.emplace(project, "main.scene.json", std::nullopt, services);
        history.emplace(game.emplace(builtinSchema(), project, services).world(), cap);
        game->spawnFile(target.scene, problems);
        world().refresh();
        history->endLoading();
        recorder->endFrame(world());
    }

    Watched(const std::string& entities, const std::string& script)
        : Watched({{"diorama.json", "{}"}, {"main.scene.json", sceneText(entities)}, {"lever.lua", script}}) {
    }

    World& world() { return game->world(); }

    void step(double seconds = 0.1) {
        recorder->beginFrame(world(), seconds);
        world().step(seconds);
        recorder->endFrame(world());
    }

    std::string lastChange(const char* id, const Path& path) {
        const std::optional<FieldChange> change =
            Inquiry(*history, history->lastFrame()).lastChangeOf(id, path);
        return change ? change->text() : "none";
    }

    Folder folder;
    Diagnostics problems;
    Project project;
    std::optional<Replayer> replayer;
    std::optional<Recorder> recorder;
    std::optional<Game> game;
    std::optional<History> history;
};

/// Gives the dump of each frame, from 0.
Names playAtRandom(Watched& run, std::mt19937& random, int frames) {
    Names dumps{entitiesOf(run.world())};
    for (int frame = 0; frame < frames; ++frame) {
        Input& input = *run.world().system<Input>();
        input.setKey("w", random() % 3 == 0);
        input.setMouse(glm::vec2(random() % 500, random() % 500) / 3.0f);
        run.step(std::uniform_real_distribution(0.005, 0.05)(random));
        dumps.push_back(entitiesOf(run.world()));
    }
    return dumps;
}

Folder::Files seeded(unsigned seed) {
    Folder::Files files = busyProject();
    files["a.lua"].insert(0, fmt::format("math.randomseed({})", seed));
    return files;
}

} // namespace

class HistoryTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scrubbingToAnyFrameGivesTheDumpThatTheRunHadThen() {
        for (unsigned seed = 1; seed <= 6; ++seed) {
            std::mt19937 random(seed);
            Watched run(seeded(seed));
            const Names dumps = playAtRandom(run, random, 150);
            QCOMPARE(textOf(run.problems), "");

            Game shown(builtinSchema(), run.project);
            Past past(*run.history, shown.world());
            for (int turn = 0; turn < 100; ++turn) {
                const auto frame = static_cast<FrameNumber>(random() % dumps.size());
                past.show(frame);
                const std::string difference = firstDifference(entitiesOf(shown.world()), dumps[frame]);
                QVERIFY2(difference.empty(),
                         fmt::format("seed {}, frame {}: {}", seed, frame, difference).c_str());
            }
        }
    }

    void aReplayEndsWithTheSameDump() {
        for (unsigned seed = 1; seed <= 6; ++seed) {
            std::mt19937 random(seed);
            Watched run(seeded(seed));
            const std::string last = playAtRandom(run, random, 150).back();

            Watched again(seeded(seed), run.recorder->recording());
            while (!again.replayer->isDone()) {
                again.step(again.replayer->beginFrame(again.world()));
                QCOMPARE(again.replayer->endFrame(again.world()).value_or(""), "");
            }
            QCOMPARE(firstDifference(entitiesOf(again.world()), last), "");
        }
    }

    void theOldestFramesGoWhenTheCapIsReached() {
        constexpr std::size_t kCap = 400'000;
        std::mt19937 random(1);
        Watched run(seeded(1), {}, kCap);
        const Names dumps = playAtRandom(run, random, 500);
        QVERIFY(run.history->bytes() <= kCap);
        QVERIFY(run.history->firstFrame() > 100 && run.history->firstFrame() < 490);

        Game shown(builtinSchema(), run.project);
        Past past(*run.history, shown.world());
        past.show(run.history->firstFrame());
        QCOMPARE(firstDifference(entitiesOf(shown.world()), dumps[run.history->firstFrame()]), "");
    }

    void eachChangeHasItsCause() {
        Watched run(
            placed("gate", "light", {}) + group("torch", "light", "", "", "gate") +
                thing("crate", "rigidbody", "") +
                group("film", "timeline", "",
                      "'timeline': {'tracks': [{'target': {'entity': 'gate'}, 'field': 'light.range', "
                      "'keys': [{'time': 0, 'value': 1}, {'time': 9, 'value': 2}]}]}") +
                "," + scripted("Lever", {"lever.lua"}),
            "return {onUpdate = function(self) local gate = world:find('gate')\n"
            "if world.frame == 2 then gate.active = false end\n"
            "if world.frame == 3 then gate.light.intensity = 2 world:publish{'entity.set_enabled', gate, "
            "'light', false} end\n"
            "if world.frame == 5 then self.enabled = false end end}");
        for (int frame = 1; frame <= 6; ++frame) {
            run.step();
        }
        run.world().setName(run.world().find("gate"), "Gate");
        run.step();

        QCOMPARE(run.lastChange("gate", fieldPath("light", "intensity")),
                 "in frame 3 by lever.lua:3 on 'Lever'");
        QCOMPARE(run.lastChange("gate", fieldPath("light", "enabled")),
                 "in frame 4 by the message 'entity.set_enabled' from lever.lua:3 on 'Lever'");
        QCOMPARE(run.lastChange("gate", fieldPath("light", "range")), "in frame 7 by the timeline on 'film'");
        QCOMPARE(run.lastChange("gate", fieldPath("light", "color")), "none");
        QCOMPARE(run.lastChange("gate", {"name"}), "in frame 7 by hand");
        QCOMPARE(run.lastChange("crate", fieldPath("transform", "position")),
                 "in frame 7 by the system 'physics'");
        QCOMPARE(run.lastChange("Lever", fieldPath("script", "0") / "enabled"),
                 "in frame 5 by lever.lua:4 on 'Lever'");

        QCOMPARE(run.history->messages(), (History::Notes{{3, "entity.set_enabled"}}));

        const Obstacle obstacle =
            whyNotLive(run.world(), run.world().find("torch"), run.world().schema().authored("light")->id)
                .at(0);
        QCOMPARE(Inquiry(*run.history, 7).textOf(obstacle, run.world(), componentPath("light")),
                 "its ancestor 'Gate' was deactivated in frame 2 by lever.lua:2 on 'Lever'");
    }
};

} // namespace diorama

DIORAMA_SUITE(HistoryTest)
#include "history_test.moc"
