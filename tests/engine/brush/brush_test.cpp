#include "engine/brush/components.h"
#include "engine/spatial/loaded_model.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "tests/support/brushwork.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include <numbers>

namespace diorama {
namespace {

/// A wall of 12 cubic metres across X = 3, and a doorway that takes 2 of them.
std::string wallWithDoorway() {
    return brushAt("wall", {3, 2, 0}, {0.5f, 4, 6}) +
           brushAt("door", {3, 1.25f, 0}, {0.5f, 2.5f, 1.6f}, "'subtract': true");
}

double volumeOfScene(const std::string& entities) {
    Stage stage(entities);
    stage.world.step(0);
    return brushVolumeOf(stage.world);
}

} // namespace

class BrushTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachShapeHasItsTextbookVolume() {
        const auto volume = [](const char* fields) {
            return volumeOfScene(brushAt("a", {5, 6, 7}, {4, 4, 6}, fields));
        };

        VERIFY_NEAR(volume(""), 96, 1e-3);
        VERIFY_NEAR(volume("'wall': 0.5"), 96 - 3 * 3 * 5, 1e-3);
        VERIFY_NEAR(volume("'wall': 0.5, 'roof': false"), 96 - 3 * 3.5 * 5, 1e-3);
        VERIFY_NEAR(volume("'wall': 9"), 96, 1e-3);
        VERIFY_NEAR(volume("'shape': 'ramp'"), 48, 1e-3);
        VERIFY_NEAR(volume("'shape': 'stairs', 'steps': 4"), 96 * 10 / 16.0, 1e-3);
        VERIFY_NEAR(volume("'shape': 'cylinder', 'sides': 128"), std::numbers::pi * 24, 0.05);
        VERIFY_NEAR(volume("'shape': 'outline'"), 72, 1e-3);
        VERIFY_NEAR(volume("'shape': 'arch', 'sides': 128, 'thickness': 1"), (4 + std::numbers::pi * 1.5) * 6,
                    0.05);
    }

    void anArchCutsAFilledHole() {
        VERIFY_NEAR(volumeOfScene(brushAt("wall", glm::vec3(0), {9, 9, 1}) +
                                  brushAt("door", glm::vec3(0), {2, 3, 1},
                                          "'shape': 'arch', 'sides': 128, 'subtract': true")),
                    81 - 4 - std::numbers::pi / 2, 0.01);
    }

    void aCutterReachesItsParentAndTheSiblingsBeforeIt() {
        const auto cube = [](const char* id, float x, const char* more = "") {
            return brushAt(id, {x, 0, 0}, glm::vec3(1), "", more);
        };
        const auto cutter = [](const char* more) {
            return brushAt("cut", glm::vec3(0), {20, 2, 2}, "'subtract': true", more);
        };

        VERIFY_NEAR(
            volumeOfScene(cube("a", 0) + cube("child", 2, "'parent': 'a'") + cutter("") + cube("later", 4)),
            1, 1e-4);
        VERIFY_NEAR(volumeOfScene(cube("aunt", 4) + cube("a", 0) + cutter("'parent': 'a'")), 1, 1e-4);
    }

    void aFlushCutLeavesNoSkinFarFromTheOrigin() {
        Stage stage("{'id': 'far', 'policies': ['spatial'], 'components': {'transform': {'position': [900.1, "
                    "3.3, -700.7], 'rotation': [0, 37, 0]}}}," +
                    brushAt("wall", {0.1f, 0, 0}, {0.3f, 4, 6}, "", "'parent': 'far'") +
                    brushAt("hole", {0.1f, 0, 0}, {0.3f, 4, 6}, "'subtract': true", "'parent': 'far'"));
        stage.world.step(0);
        QCOMPARE(Shell(stage.world, stage["wall"]).triangles.size(), 0U);

        stage.world.setActive(stage["hole"], false);
        stage.world.step(0);
        QCOMPARE(Shell(stage.world, stage["wall"]).triangles.size(), 12U);
    }

    void theDoorwayFollowsItsFlagsInARunningGame() {
        for (const double rate : kFrameRates) {
            Yard yard(walker() + "," + wallWithDoorway());
            const auto walkTowards = [&](float x) {
                yard.call("entity:walk", "hero", glm::vec3(x, 0, 0));
                yard.play(1.5, rate);
                return yard.placeOf("hero").x;
            };

            VERIFY_NEAR(walkTowards(4), 6, 0.1);
            yard.world().setActive(yard["door"], false);
            VERIFY_NEAR(walkTowards(-4), 3.76, 0.02);

            yard.world().setActive(yard["door"], true);
            QVERIFY(walkTowards(-4) < -2);
            yard.setEnabled("door", "brush", false);
            VERIFY_NEAR(walkTowards(4), 2.24, 0.02);
            QCOMPARE(yard.problems(), "");
        }
    }

    void aBrushThatIsNotSolidIsWalkedThrough() {
        Yard yard(walker() + "," + brushAt("mist", {3, 2, 0}, {1, 4, 6}, "'solid': false"));
        yard.call("entity:walk", "hero", glm::vec3(4, 0, 0));
        yard.play(1.5);
        VERIFY_NEAR(yard.placeOf("hero").x, 6, 0.1);
    }

    void stairsAreClimbedAndSeamsAreNotFelt() {
        Yard yard(walker("[0, 1.01, 2]") + "," +
                  brushAt("stairs", {0, 1, -2}, {3, 2, 4}, "'shape': 'stairs'") +
                  brushAt("landing", {0, 1, -5}, {3, 2, 2}) + brushAt("next", {0, 1, -16}, {3, 2, 20}));
        yard.call("entity:walk", "hero", glm::vec3(0, 0, -3));
        yard.play(4);
        VERIFY_NEAR(yard.placeOf("hero").y, 3.01, 0.02);
        VERIFY_NEAR(yard.velocityOf("hero"), {0, 0, -3}, 0.01f);
    }

    void aPrefabsCutterStaysWithinItsInstance() {
        Playing game(brushAt("plug", {3, 1, 0}, glm::vec3(0.25f)) +
                         "{'id': 'a', 'prefab': 'wall.scene.json'}, {'id': 'b', 'prefab': 'wall.scene.json', "
                         "'policies': ['spatial'], "
                         "'components': "
                         "{'transform': {'position': [9, 0, 0]}}, 'overrides': {'door': {'active': false}}}",
                     {{"wall.scene.json", sceneText(wallWithDoorway())}});
        game.run();

        VERIFY_NEAR(Shell(game.world(), game["a/wall"]).volume(), 10, 1e-4);
        VERIFY_NEAR(Shell(game.world(), game["b/wall"]).volume(), 12, 1e-4);
        VERIFY_NEAR(Shell(game.world(), game["plug"]).volume(), 1 / 64.0, 1e-6);
    }

    void aMoveRebuildsOnlyWhatItTouches() {
        Stage stage(brushAt("beside", {3, 2, 6}, {0.5f, 4, 6}) + wallWithDoorway());
        stage.world.step(0);
        const auto modelOf = [&](const char* id) { return stage.world.get<LoadedModel>(stage[id])->model; };
        const auto beside = modelOf("beside");
        const auto wall = modelOf("wall");

        stage.world.modify<Transform>(stage["door"], [](Transform& own) { own.position.z = 1; });
        stage.world.step(0);
        QVERIFY(modelOf("beside") == beside && modelOf("wall") != wall);
    }

    void anInlayShowsAndASunkPillarLeavesTheFloorAlone() {
        Stage stage(brushAt("floor", {0, -0.5f, 0}, {9, 1, 9}) +
                    brushAt("tile", {3, -0.25f, 0}, {1, 0.5f, 1}) + brushAt("pillar", {0, 1, 0}, {1, 3, 1}));
        stage.world.step(0);
        VERIFY_NEAR(Shell(stage.world, stage["tile"]).volume(), 0.5, 1e-4);

        const auto floor = stage.world.get<LoadedModel>(stage["floor"])->model;
        stage.world.modify<Transform>(stage["pillar"], [](Transform& own) { own.position.z = 1; });
        stage.world.step(0);
        QVERIFY(stage.world.get<LoadedModel>(stage["floor"])->model == floor);
        VERIFY_NEAR(brushVolumeOf(stage.world), 81 + 2.5, 1e-4);
    }

    void texturesAreMappedInMetresWhateverTheScale() {
        Stage stage("{'id': 'a', 'policies': ['brush'], 'components': {'transform': {'scale': [3, 1, 0.5], "
                    "'rotation': "
                    "[0, 30, 0]}, 'brush': {'shape': 'ramp', 'size': [2, 5, 7]}}}");
        stage.world.step(0);

        const glm::mat3 matrix = worldMatrixOf(stage.world, stage["a"]);
        const Geometry& geometry = *stage.world.get<LoadedModel>(stage["a"])->model->parts.at(0).geometry;
        for (std::size_t index = 0; index < geometry.indices.size(); index += 3) {
            const Vertex& from = geometry.vertices[geometry.indices[index]];
            const Vertex& to = geometry.vertices[geometry.indices[index + 1]];
            VERIFY_NEAR(glm::distance(from.uv, to.uv), glm::length(matrix * (to.position - from.position)),
                        1e-4);
        }
    }

    void anOutlineThatCrossesItselfIsRefusedWithItsCause() {
        const Playing game(brushAt("bow", glm::vec3(0), glm::vec3(2),
                                   "'shape': 'outline', 'points': [{'x': 0, 'z': 0}, "
                                   "{'x': 1, 'z': 1}, {'x': 1, 'z': 0}, {'x': 0, 'z': 2}]"),
                           {});
        VERIFY_CONTAINS(game.problems(), "entity 'bow': brush.points: ");
        VERIFY_CONTAINS(game.problems(), "cross");
    }
};

} // namespace diorama

DIORAMA_SUITE(BrushTest)
#include "brush_test.moc"
