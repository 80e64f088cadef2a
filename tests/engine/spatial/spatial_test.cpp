#include "engine/render/meshes.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/spatial_index.h"
#include "engine/spatial/transform.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <glm/gtc/matrix_transform.hpp>
#include <random>

namespace diorama {
namespace {

Near positionOf(const Stage& stage, const char* id) {
    return glm::vec3(worldMatrixOf(stage.world, stage[id])[3]);
}

} // namespace

class SpatialTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rotationIsYThenXThenZ() {
        const glm::mat4 matrix = Transform{.rotation = {90, 90, 90}}.matrix();

        QCOMPARE(Near(matrix[0]), Near(1, 0, 0));
        QCOMPARE(Near(matrix[1]), Near(0, 0, 1));
        QCOMPARE(Near(matrix[2]), Near(0, -1, 0));
    }

    void aMatrixGivesItsTransformBack() {
        for (const Transform& transform :
             {Transform{{1, 2, 3}, {10, 120, -30}, {1, 2, 3}}, Transform{{0, 0, 0}, {90, 40, 10}, {1, 1, 1}},
              Transform{{0, 1, 0}, {0, 45, 0}, {1, -2, 1}}}) {
            const glm::mat4 again = Transform::fromMatrix(transform.matrix()).matrix();
            for (int column = 0; column < 4; ++column) {
                QCOMPARE(Near(again[column]), Near(transform.matrix()[column]));
            }
        }
    }

    void worldMatricesAreRightWheneverTheyAreRead() {
        Stage stage(R"(
            {'id': 'a', 'policies': ['spatial'], 'components': {'transform': {'position': [1, 0, 0], 'rotation': [0, 90, 0]}}},
            {'id': 'folder', 'parent': 'a', 'active': false},
            {'id': 'b', 'parent': 'folder', 'policies': ['spatial'], 'components': {'transform': {'position': [2, 0, 0]}}})");
        QCOMPARE(positionOf(stage, "b"), Near(1, 0, -2));

        stage.world.modify<Transform>(stage["a"], [](Transform& transform) { transform.position.y = 5; });
        QCOMPARE(positionOf(stage, "b"), Near(1, 5, -2));

        stage.world.setParent(stage["folder"], {});
        QCOMPARE(positionOf(stage, "b"), Near(2, 0, 0));
    }

    void survivesAVeryDeepTree() {
        Stage stage;
        const Value components = json("{'transform': {'position': [1, 0, 0]}}");
        Entity last;
        for (int depth = 0; depth < 100'000; ++depth) {
            last = stage.world.create({.parent = last});
            stage.world.compose(last, {"spatial"}, components);
        }
        QCOMPARE(worldMatrixOf(stage.world, last)[3].x, 100'000.0f);

        stage.world.destroy(stage.world.firstChild({}));
        QCOMPARE(stage.world.size(), 0U);
    }

    void cullingAgreesWithTestingEveryBox() {
        Stage stage;
        World& world = stage.world;
        std::mt19937 random(1);
        std::uniform_real_distribution<float> anywhere(-40, 40);
        const Frustum frustum(glm::perspective(1.0f, 1.0f, 0.1f, 35.0f));
        std::vector<Entity> entities(600);

        for (int round = 0; round < 30; ++round) {
            for (int change = 0; change < (round % 5 == 0 ? 600 : 15); ++change) {
                Entity& entity = entities[random() % entities.size()];
                if (!world.valid(entity) || random() % 5 == 0) {
                    world.destroy(entity);
                    entity = world.create({});
                    world.compose(entity, {"render"}, {});
                }
                world.setActive(entity, random() % 4 != 0);
                world.modify<Transform>(entity, [&](Transform& transform) {
                    transform.position = {anywhere(random), anywhere(random) / 4, anywhere(random)};
                });
            }

            std::vector<Entity> expected;
            std::ranges::copy_if(entities, std::back_inserter(expected), [&](Entity entity) {
                const Aabb box{glm::vec3(-0.5f), glm::vec3(0.5f)};
                return world.activeInHierarchy(entity) &&
                       frustum.touches(box.transformed(worldMatrixOf(world, entity)));
            });
            std::vector<Entity> culled;
            world.system<SpatialIndex>()->cull(frustum, culled);

            QVERIFY(!expected.empty());
            QVERIFY(std::ranges::is_permutation(culled, expected));
        }
    }

    void theIndexFollowsThousandsThatComeMoveAndGo() {
        Stage stage;
        World& world = stage.world;
        auto& index = *world.system<SpatialIndex>();
        std::mt19937 random(1);
        const auto somewhere = [&] { return glm::vec3(random() % 200, 0, random() % 200); };

        std::vector<Entity> all;
        for (int round = 0; round < 40; ++round) {
            for (std::size_t count = random() % (round % 9 == 0 ? 5000 : 150); count > 0; --count) {
                all.push_back(world.create({}));
                world.compose(all.back(), {"render"}, {});
                world.modify<Transform>(all.back(), [&](Transform& own) { own.position = somewhere(); });
            }
            for (const Entity entity : all) {
                if (const auto fate = random() % 100; fate < (round % 13 == 12 ? 90U : 3U)) {
                    world.destroy(entity);
                } else if (fate == 99) {
                    world.modify<Mesh>(entity, [](Mesh& own) { own.lights = !own.lights; });
                } else if (fate > 70) {
                    world.modify<Transform>(entity, [&](Transform& own) { own.position = somewhere(); });
                }
            }
            std::erase_if(all, [&](Entity entity) { return !world.valid(entity); });
            for (int count = 0; count < 300; ++count) {
                world.compose(world.create({}), {"spatial"}, {});
            }

            const Aabb area = Aabb{glm::vec3(0), glm::vec3(80)}.transformed(
                glm::translate(glm::mat4(1), somewhere() / 2.0f));
            std::vector<Entity> found = index.overlapping(area);
            std::vector<Entity> expected;
            std::ranges::copy_if(all, std::back_inserter(expected), [&](Entity entity) {
                return area.meets(world.get<Bounds>(entity)->box.transformed(worldMatrixOf(world, entity)));
            });
            std::ranges::sort(found);
            std::ranges::sort(expected);
            QVERIFY(found == expected);
        }
    }

    void pickingTestsTrianglesAndNotBoxes() {
        const Stage stage(R"(
            {'id': 'ball', 'policies': ['render'], 'components': {'mesh': {'source': 'builtin:sphere'}}},
            {'id': 'wall', 'policies': ['render'], 'components': {'transform': {'position': [0, 0, -3]}}})");
        const Meshes& meshes = *stage.world.system<Meshes>();

        QCOMPARE(meshes.pick({{0.1f, 0.1f, 5}}).value().entity, stage["ball"]);
        QCOMPARE(meshes.pick({{0.45f, 0.45f, 5}}).value().entity, stage["wall"]);
        QVERIFY(!meshes.pick({{0.6f, 0, 5}}));
    }
};

} // namespace diorama

DIORAMA_SUITE(SpatialTest)
#include "spatial_test.moc"
