#include "engine/animation/animation.h"
#include "engine/world/snapshot.h"
#include "tests/support/arm.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>

#include <random>

namespace diorama {
namespace {

struct Rig : Playing {
    explicit Rig(const std::string& entities, const std::string& script = "return {}",
                 const std::string& model = armGltf())
        : Playing(entities, {{"arm.gltf", model}, {"a.lua", script}}) {}

    glm::vec3 joint(const char* name) const {
        const Value matrix = snapshotOf(world(), (*this)["arm"])["joints"][name];
        return {matrix.items()[12].number(), matrix.items()[13].number(), matrix.items()[14].number()};
    }

    void move(const char* id, const glm::vec3& to) const {
        world().modify<Transform>((*this)[id], [&](Transform& transform) { transform.position = to; });
    }
};

constexpr const char* kHeld = "'weight': 0";
constexpr const char* kRunsScript = "'script': [{'source': 'a.lua'}]";
constexpr const char* kGoals =
    ", {'id': 'goal', 'policies': ['spatial']}, {'id': 'pole', 'policies': ['spatial']}";

glm::vec3 handAfterBending(float degrees) {
    return {-std::sin(glm::radians(degrees)), 1 + std::cos(glm::radians(degrees)), 0};
}

std::string manyArms(int count) {
    Names arms;
    for (int i = 0; i < count; ++i) {
        arms.push_back(
            entity("animation", fmt::format("'mesh': {{'source': 'arm.gltf'}}, 'animator': {{'speed': {}}}, "
                                            "'layer': [{{'clip': 'lean', 'weight': 0.5}}]",
                                            i % 7)));
    }
    return fmt::to_string(fmt::join(arms, ","));
}

} // namespace

class AnimationTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachKindOfInterpolationGivesItsValue() {
        const auto shoulderAt = [](const char* clip, float time) {
            return Rig(armEntity(fmt::format("'clip': '{}', 'time': {}", clip, time))).joint("shoulder").x;
        };

        QCOMPARE(shoulderAt("lean", 0.25f), 0.5f);
        QCOMPARE(shoulderAt("snap", 0.99f), 0.0f);
        QCOMPARE(shoulderAt("snap", 1), 2.0f);
        QCOMPARE(shoulderAt("swoop", 0.5f), 1.5f);
        QCOMPARE(shoulderAt("lean", 3.25f), 0.5f);
    }

    void tracksWithKeyTimesOfTheirOwnKeepTheirCurves() {
        // A late ramp, a peak, and a jump at two keys of one time.
        GltfBuilder builder;
        const auto sampler = [&](const std::vector<float>& times, const std::vector<float>& places) {
            const int input = builder.addFloats("SCALAR", times);
            return fmt::format("{{'input': {}, 'output': {}}}", input, builder.addFloats("VEC3", places));
        };
        const Names samplers{sampler({0.5f, 0.75f}, {1, 0, 0, 3, 0, 0}),
                             sampler({0, 0.25f, 1}, {0, 0, 0, 6, 0, 0, 0, 0, 0}),
                             sampler({0, 0.5f, 0.5f, 1}, {0, 0, 0, 0, 0, 0, 5, 0, 0, 5, 0, 0})};
        const std::string model =
            builder.text(fmt::format("'nodes': [{{'name': 'ramp'}}, {{'name': 'peak'}}, {{'name': 'jump'}}], "
                                     "'animations': [{{'samplers': [{}], 'channels': ["
                                     "{{'sampler': 0, 'target': {{'node': 0, 'path': 'translation'}}}}, "
                                     "{{'sampler': 1, 'target': {{'node': 1, 'path': 'translation'}}}}, "
                                     "{{'sampler': 2, 'target': {{'node': 2, 'path': 'translation'}}}}]}}]",
                                     fmt::join(samplers, ", ")));
        const auto placesAt = [&](float time) {
            const Rig rig(armEntity(fmt::format("'time': {}", time)), "return {}", model);
            return Near(rig.joint("ramp").x, rig.joint("peak").x, rig.joint("jump").x);
        };

        QCOMPARE(placesAt(0.125f), Near(1, 3, 0));
        QCOMPARE(placesAt(0.375f), Near(1, 5, 0));
        QCOMPARE(placesAt(0.625f), Near(2, 3, 5));
        QCOMPARE(placesAt(0.875f), Near(3, 1, 5));
    }

    void aWideRotationTurnsEvenlyAndTheShortWay() {
        for (const float time : {0.1f, 0.25f, 0.63f}) {
            QVERIFY(glm::distance(Rig(armEntity(fmt::format("'time': {}", time))).joint("hand"),
                                  handAfterBending(170 * time)) < 0.001f);
        }
    }

    void aRotationKeyOfAnyLengthCountsByItsDirection() {
        for (const float length : {1e-30f, 1.0f, 1e30f}) {
            GltfBuilder builder;
            const int times = builder.addFloats("SCALAR", {0, 1});
            const int turns = builder.addFloats("VEC4", {0, 0, 0, length, 0, 0, length, length});
            const std::string model = builder.text(
                fmt::format("'nodes': [{{'children': [1]}}, {{'name': 'tip', 'translation': [1, 0, 0]}}], "
                            "'animations': [{{'samplers': [{{'input': {}, 'output': {}}}], "
                            "'channels': [{{'sampler': 0, 'target': {{'node': 0, 'path': 'rotation'}}}}]}}]",
                            times, turns));

            const Rig rig(armEntity("'time': 0.5"), "return {}", model);
            QCOMPARE(Near(rig.joint("tip")), Near(std::sqrt(0.5f), std::sqrt(0.5f), 0));
        }
    }

    void theBoundsFollowSkinsAndMorphTargets() {
        const Rig morphed(armEntity("'clip': '4', 'time': 0.5"));
        QCOMPARE(snapshotOf(morphed.world(), morphed["arm"])["bounds"]["max"], json("[0.2, 2, 0.5]"));

        const Rig leaning(armEntity("'clip': 'lean', 'time': 1"));
        QCOMPARE(snapshotOf(leaning.world(), leaning["arm"])["bounds"]["min"], json("[1.8, 0, 0]"));
        QCOMPARE(leaning.world().system<Meshes>()->pick({{2, 0.5f, 5}}).value().entity, leaning["arm"]);
        QVERIFY(!leaning.world().system<Meshes>()->pick({{0, 0.5f, 5}}));
    }

    void aLayerIsMixedInByItsWeightAndOnlyBelowItsJoint() {
        const Rig whole(armEntity("'clip': 'lean', 'time': 1", "'animation'",
                                  "'layer': [{'clip': 'bend', 'time': 0.5, 'weight': 0.5}]"));
        QVERIFY(glm::distance(whole.joint("hand"), handAfterBending(42.5f) + glm::vec3(1, 0, 0)) < 0.002f);

        const Rig masked(armEntity("'clip': 'lean', 'time': 1", "'animation'",
                                   "'layer': [{'clip': 'bend', 'time': 1, 'joint': 'elbow'}]"));
        QCOMPARE(Near(masked.joint("hand")), Near(handAfterBending(170) + glm::vec3(2, 0, 0)));
    }

    void aCrossFadeIsAMessageAndBlendsOverItsTime() {
        Rig rig(armEntity("'clip': 'lean', 'time': 1, 'speed': 0", "'animation', 'script'", kRunsScript),
                R"(return {
onAwake = function(self) self.box = world:subscribe{'animation.cross_fade'} end,
onUpdate = function(self)
self.entity:crossFade('bend', 0.4)
for message in self.box:each() do print(message[3]) end
end})");

        QCOMPARE(rig.run(), Names{"bend"});
        QCOMPARE(Near(rig.joint("shoulder")), Near(1.5f, 0, 0));
        rig.run(4);
        QCOMPARE(Near(rig.joint("shoulder")), Near(0, 0, 0));
    }

    void aClipThatDoesNotLoopSaysOnceThatItHasFinished() {
        Rig rig(armEntity("'loop': false, 'speed': 3", "'animation', 'script'", kRunsScript), R"(return {
onStart = function(self) self.box = world:subscribe{'animation.finished'} self.entity:play('lean') end,
onLateUpdate = function(self) for message in self.box:each() do print(world.frame, message[3]) end end})");

        QCOMPARE(rig.run(9), Names{"4\tlean"});
        QCOMPARE(Near(rig.joint("shoulder")), Near(2, 0, 0));
    }

    void ikReachesAnyReachableTargetWithinAMillimetreAndBendsToThePole() {
        Rig rig(
            armEntity("'speed': 2.3", "'ik'",
                      "'transform': {'position': [5, 1, 0], 'rotation': [20, 70, 0], 'scale': [-2, 2, 2]}, "
                      "'ik': [{'joint': 'hand', 'target': {'entity': 'goal'}, 'pole': {'entity': 'pole'}}]") +
            kGoals);
        std::mt19937 random(7);
        const auto anyWay = [&] {
            std::normal_distribution<float> normal;
            return glm::normalize(glm::vec3{normal(random), normal(random), normal(random)});
        };

        const glm::vec3 shoulder(5, 1, 0);
        for (int attempt = 0; attempt < 300; ++attempt) {
            const glm::vec3 way = anyWay();
            const glm::vec3 aside = glm::normalize(glm::cross(way, anyWay()));
            const glm::vec3 goal = shoulder + way * std::uniform_real_distribution(0.1f, 3.99f)(random);
            rig.move("goal", goal);
            rig.move("pole", shoulder + aside * 3.0f);
            rig.run();

            QVERIFY(glm::distance(rig.joint("hand"), goal) < 0.001f);
            QVERIFY(glm::dot(glm::normalize(glm::cross(glm::cross(way, rig.joint("elbow") - shoulder), way)),
                             aside) > 0.999f);
        }
    }

    void aStraightLimbBendsAndAFarTargetStretchesIt() {
        Rig rig(armEntity(kHeld, "'ik'", "'ik': [{'joint': 'hand', 'target': {'entity': 'goal'}}]") + kGoals);
        for (const auto& [goal, reached] : {std::pair(glm::vec3(0, 1, 0), glm::vec3(0, 1, 0)),
                                            {{0, -1.5f, 0}, {0, -1.5f, 0}},
                                            {{9, 0, 0}, {2, 0, 0}}}) {
            rig.move("goal", goal);
            rig.run();
            QVERIFY(glm::distance(rig.joint("hand"), reached) < 0.001f);
        }
    }

    void aJointLooksByAWeightThatScriptsCanChange() {
        Rig rig(armEntity(kHeld, "'ik', 'script'",
                          kRunsScript + std::string(", 'ik': [{'type': 'look_at', 'joint': 'elbow', 'axis': "
                                                    "[0, 1, 0], 'target': {'entity': 'goal'}}]")) +
                    kGoals,
                scriptWith("onUpdate", "self.entity.ik[#self.entity.ik].weight = 1 / world.frame"));
        rig.move("goal", {-7, 1, 0});

        rig.run();
        QCOMPARE(Near(rig.joint("hand")), Near(handAfterBending(90)));
        rig.run();
        QCOMPARE(Near(rig.joint("hand")), Near(handAfterBending(45)));
    }

    void anAttachedEntityFollowsItsJointWithoutChangingItsTransform() {
        Rig rig(armEntity("'clip': 'lean'") +
                ", {'id': 'torch', 'parent': 'arm', 'policies': ['attachment'], 'components': {'attachment': "
                "{'joint': 'hand'}, 'transform': {'position': [0, 0, 1]}}}");
        rig.run(5);
        QCOMPARE(Near(worldMatrixOf(rig.world(), rig["torch"])[3]), Near(1, 2, 1));

        rig.world().setEnabled(rig["torch"], rig.world().schema().idOf<Attachment>(), false);
        QCOMPARE(Near(worldMatrixOf(rig.world(), rig["torch"])[3]), Near(0, 0, 1));
    }

    void anUnknownNameListsThoseThatExist() {
        VERIFY_CONTAINS(Rig(armEntity("'clip': 'leen'")).problems(),
                        "animator.clip: the model has no clip 'leen'; it has 'bend', 'lean', 'snap', "
                        "'swoop', '4'; did you mean 'lean'?");
        VERIFY_CONTAINS(Rig(armEntity("", "'ik'", "'ik': [{'joint': 'paw'}]")).problems(),
                        "ik.0.joint: the model has no joint 'paw'; it has 'rig', 'shoulder'");
        VERIFY_CONTAINS(Rig(armEntity("", "'ik'", "'ik': [{'joint': 'shoulder'}]")).problems(),
                        "two bones above it");
        VERIFY_CONTAINS(Rig(armEntity("") + ", {'parent': 'arm', 'policies': ['attachment'], 'components': "
                                            "{'attachment': {'joint': 'paw'}}}")
                            .problems(),
                        "it has 'rig'");

        Rig scripted(armEntity("", "'animation', 'script'", kRunsScript),
                     scriptWith("onStart", "self.entity:play('run')"));
        scripted.run();
        VERIFY_CONTAINS(scripted.problems(), "a.lua:2");
        VERIFY_CONTAINS(scripted.problems(), "it has 'bend'");
    }

    void luaDrivesTheSameStepsAndCannotKeepTheScratch() {
        Rig rig(armEntity("", "'animation', 'script'", kRunsScript), R"(return {onUpdate = function(self)
if world.frame == 1 then
print(pose.begin(self.entity))
pose.sample('lean', 1) pose.sample('bend', 0.5) pose.blend(0.5) pose.commit()
elseif world.frame == 2 then
pose.begin(self.entity) pose.ik('hand', vec3(1, 1, 1)) pose.commit() pose.begin(self.entity)
else
pose.commit()
end end})");

        QCOMPARE(rig.run(), Names{""});
        QVERIFY(glm::distance(rig.joint("hand"), handAfterBending(42.5f) + glm::vec3(1, 0, 0)) < 0.002f);
        rig.run();
        QVERIFY(glm::distance(rig.joint("hand"), glm::vec3(1)) < 0.001f);
        rig.run();
        VERIFY_CONTAINS(rig.problems(), "no pose is open");
    }

    void scratchMemoryDoesNotGrowWithTheCharacters() {
        Rig few(manyArms(10));
        Rig many(manyArms(1000));
        few.run(2);
        many.run(2);

        QVERIFY(few.world().system<Animation>()->scratchBytes() > 0);
        QCOMPARE(many.world().system<Animation>()->scratchBytes(),
                 few.world().system<Animation>()->scratchBytes());
    }

    void bothKindsOfSkinningDrawTheSamePicture() {
        const auto draw = [](const char* policy, float time) {
            return Picture({kCamera,
                            entity("light",
                                   "'transform': {'rotation': [-20, 30, 0]}, 'light': {'shadows': true}"),
                            entity("render", "'transform': {'position': [0, 0, -1], 'scale': [9, 9, 0.1]}"),
                            armEntity(
                                fmt::format("'clip': '4', 'time': {}", time), policy,
                                fmt::format("'transform': {{'position': [0, -1, 0]}}, 'material': {{'color': "
                                            "'#ff0000'}}, 'layer': [{{'time': {}, 'joint': 'elbow'}}]",
                                            time))},
                           {{"arm.gltf", armGltf()}})
                .image;
        };
        const auto differences = [](const QImage& a, const QImage& b) {
            int count = 0;
            for (int pixel = 0; pixel < 100 * 100; ++pixel) {
                count += std::abs(qGray(a.pixel(pixel % 100, pixel / 100)) -
                                  qGray(b.pixel(pixel % 100, pixel / 100))) > 2
                             ? 1
                             : 0;
            }
            return count;
        };

        const QImage onGpu = draw("'skin_gpu'", 0.4f);
        QCOMPARE(differences(onGpu, draw("'skin_cpu'", 0.4f)), 0);
        QVERIFY(differences(onGpu, draw("'skin_gpu'", 0)) > 300);
        VERIFY_CONTAINS(Rig(armEntity("", "'skin_cpu', 'skin_gpu'")).problems(), "conflict");
    }

    void aLimbReachesATargetOnAJointInTheSameFrame() {
        Rig rig(armEntity(kHeld, "'ik'", "'ik': [{'joint': 'hand', 'target': {'entity': 'torch'}}]") +
                ", {'id': 'other', 'policies': ['animation'], 'components': {'mesh': {'source': 'arm.gltf'}, "
                "'animator': {'clip': 'bend'}, 'transform': {'position': [0, -1, 0]}}}, "
                "{'id': 'torch', 'parent': 'other', 'policies': ['attachment'], 'components': {'attachment': "
                "{'joint': 'hand'}}}");

        for (int frame = 0; frame < 5; ++frame) {
            const glm::vec3 before = worldMatrixOf(rig.world(), rig["torch"])[3];
            rig.run();
            const glm::vec3 torch = worldMatrixOf(rig.world(), rig["torch"])[3];
            QVERIFY(glm::distance(before, torch) > 0.01f);
            QVERIFY(glm::distance(rig.joint("hand"), torch) < 0.001f);
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(AnimationTest)

#include "animation_test.moc"
