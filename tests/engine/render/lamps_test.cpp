#include "engine/render/clusters.h"
#include "engine/spatial/random.h"
#include "engine/spatial/transform.h"
#include "tests/support/allocations.h"
#include "tests/support/picture.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

namespace {

std::string night() {
    return placed("night", "environment", {}, "'intensity': 0");
}

Names rowOfCastingLamps(int count) {
    Names entities{kCamera, kWall};
    for (int lamp = 0; lamp < count; ++lamp) {
        entities.push_back(placed(fmt::format("l{}", lamp), "light", {lamp * 2, 0, 1},
                                  "'type': 'point', 'shadows': true, 'range': 3"));
    }
    return entities;
}

} // namespace

class LampsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void overAThousandLampsAllShine() {
        constexpr int kSide = 33;
        Names entities{kCamera, kWall, night()};
        for (int lamp = 0; lamp < kSide * kSide; ++lamp) {
            const glm::vec2 place =
                (glm::vec2(glm::ivec2(lamp % kSide, lamp / kSide)) + 0.5f) * (4.0f / kSide) - 2.0f;
            entities.push_back(placed(fmt::format("l{}", lamp), "light", {place, 0.03f},
                                      "'type': 'point', 'range': 0.06, 'intensity': 0.001"));
        }

        const QImage picture = Studio(entities, {}, 0, glm::ivec2(kSide * 9)).shoot();
        for (int lamp = 0; lamp < kSide * kSide; ++lamp) {
            QVERIFY(qGray(picture.pixel(lamp % kSide * 9 + 4, lamp / kSide * 9 + 4)) > 200);
            QCOMPARE(qGray(picture.pixel(lamp % kSide * 9, lamp / kSide * 9)), 0);
        }
    }

    void aClusterListsEveryLampThatReachesIntoIt() {
        Random random(1, 0);
        const auto anywhere = [&] {
            return glm::vec3{random.centred(), random.centred(), random.centred()} * 20.0f;
        };
        std::vector<PlacedLight> lamps(200);
        for (PlacedLight& lamp : lamps) {
            lamp = {{.type = LightType::Point, .range = random.next() * 8 + 0.1f}, anywhere()};
        }

        int reached = 0;
        for (const glm::mat4& projection : {glm::perspective(1.4f, 1.7f, 0.1f, 99.0f),
                                            glm::ortho(-9.0f, 9.0f, -5.0f, 5.0f, -50.0f, 50.0f)}) {
            const View view{Transform{{1, 2, 3}, {20, 50, 10}}.matrix(), projection};
            Clusters clusters;
            clusters.build(view, lamps);

            for (int trial = 0; trial < 20'000; ++trial) {
                const glm::vec4 point(anywhere(), 1);
                const glm::vec4 clip = view.viewProjection() * point;
                if (std::max(std::abs(clip.x), std::abs(clip.y)) >= clip.w) {
                    continue;
                }

                const glm::vec3 place(glm::vec2(clip) / clip.w / 2.0f + 0.5f,
                                      std::sqrt(std::max(glm::dot(clusters.toDepth(), point), 0.0f)));
                const glm::ivec3 cell =
                    glm::min(glm::ivec3(place * glm::vec3(Clusters::kCount)), Clusters::kCount - 1);
                const int index = (cell.z * Clusters::kCount.y + cell.y) * Clusters::kCount.x + cell.x;
                const auto listed = clusters.lampIndices()
                                        .first(clusters.starts()[index + 1])
                                        .subspan(clusters.starts()[index]);
                for (std::size_t lamp = 0; lamp < lamps.size(); ++lamp) {
                    if (glm::distance(lamps[lamp].position, glm::vec3(point)) <
                        lamps[lamp].lightSource.range) {
                        QCOMPARE(std::ranges::count(listed, lamp), 1);
                        ++reached;
                    }
                }
            }
        }
        QVERIFY(reached > 1000);
    }

    void aPointLightCastsAShadowInEveryDirection() {
        Random random(2, 0);
        for (int trial = 0; trial < 14; ++trial) {
            // The whole scene is turned, so that the wall lies on each face of the lamp's cube, and on their
            // seams.
            const glm::vec3 turn = trial < 6 ? glm::vec3(trial < 4 ? 0 : trial * 180 - 810, trial * 90, 0)
                                             : glm::vec3(random.pair() * 360.0f, 0);
            const Transform rig{.rotation = turn};
            Studio studio(
                {fmt::format("{{'id': 'rig', 'policies': ['spatial'], 'components': {{'transform': "
                             "{{'rotation': [{}, {}, 0]}}}}}}",
                             rig.rotation.x, rig.rotation.y),
                 kCamera, kWall, night(), slab("blocker", {0, 0, 1}, {0.3f, 0.3f, 0.01f}),
                 placed("lamp", "light", {1, 0, 2}, "'type': 'point', 'shadows': true, 'intensity': 4")});
            for (const char* id : {"camera", "wall", "blocker", "lamp"}) {
                studio.world().setParent(studio.game[id], studio.game["rig"]);
            }

            const QImage picture = studio.shoot();
            QCOMPARE(qGray(picture.pixel(25, 50)), 0);
            for (const QPoint lit : {QPoint(10, 50), {25, 35}, {25, 65}, {80, 20}, {80, 80}}) {
                QVERIFY(qGray(picture.pixel(lit)) > 80);
            }
        }
    }

    void aShadowMapIsDrawnAgainOnlyWhenSomethingInRangeChanges() {
        Names entities = rowOfCastingLamps(2);
        entities.insert(entities.end(),
                        {slab("near", {-2, 0, 1}, glm::vec3(0.2f)), slab("far", {0, 30, 0}, glm::vec3(1))});
        Studio studio(entities);
        World& world = studio.world();
        const auto drawn = [&] {
            studio.draw();
            return studio.renderer().counts().shadowMaps;
        };
        const auto lift = [&](const char* id) {
            world.modify<Transform>(world.find(id), [](Transform& own) { own.position.y += 0.1f; });
        };

        QCOMPARE(drawn(), 2);
        lift("far");
        lift("camera");
        world.modify<Light>(world.find("l0"), [](Light& light) { light.intensity = 3; });
        QCOMPARE(drawn(), 0);

        lift("near");
        QCOMPARE(drawn(), 1);
        lift("l1");
        QCOMPARE(drawn(), 1);
        world.setActive(world.find("near"), false);
        QCOMPARE(drawn(), 1);
        world.modify<Mesh>(world.find("wall"), [](Mesh& mesh) { mesh.source = "builtin:box"; });
        QCOMPARE(drawn(), 2);
        QCOMPARE(drawn(), 0);
    }

    void pastTheLimitShadowsFadeAndThatIsReported() {
        const Playing game(fmt::to_string(fmt::join(rowOfCastingLamps(80), ",")), {});
        VERIFY_CONTAINS(textOf(game.world().advice()),
                        "80 point and spot lights with shadows are live, and only the 64");

        std::map<Entity, float> before;
        ViewLights lights;
        for (int step = 0; step < 1600; ++step) {
            lights.choose(game.world(), {Transform{{static_cast<float>(step) / 10, 0, 2}}.matrix(),
                                         glm::ortho(-500.0f, 500.0f, -9.0f, 9.0f, 0.0f, 9.0f)});
            QVERIFY(std::ranges::count(lights.lamps, 0, &PlacedLight::shadowStrength) >= 16);
            for (const PlacedLight& lamp : lights.lamps) {
                QVERIFY(std::abs(std::exchange(before[lamp.entity], lamp.shadowStrength) -
                                 lamp.shadowStrength) < 0.05f ||
                        step == 0);
            }
        }
    }

    void aSteadyFrameWithEverythingOnAllocatesNothing() {
        Names entities = rowOfCastingLamps(2);
        entities.insert(entities.end(),
                        {placed("look", "environment", {}, "'bloom': 1, 'occlusion': 1"),
                         placed("sun", "light", {}, "'shadows': true"),
                         placed("volume", "light_volume", {}, "'size': [2, 2, 2], 'samples': 64"),
                         placed("smoke", "particles", {0, 0, 1},
                                "'lit': true, 'softness': 1, 'prewarm': true, 'life': 0.95"),
                         slab("glass", {0, 0, 1}, glm::vec3(0.5f), "'transmission': 1")});
        Studio studio(entities);
        std::uint64_t before = 0;
        for (int frame = 0; frame < 20; ++frame) {
            before = frame <= 10 ? allocationsSoFar() : before;
            studio.world().step(0.1);
            studio.draw();
        }
        QCOMPARE(allocationsSoFar(), before);
    }
};

} // namespace diorama

DIORAMA_SUITE(LampsTest)

#include "lamps_test.moc"
