#include "engine/spatial/placements.h"
#include "engine/spline/splines.h"
#include "engine/terrain/terrains.h"
#include "serialization/json/json_writer.h"
#include "tests/editor/workshop.h"
#include "tests/support/outdoors.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

/// Its ground is at height 0, with a sample each 25 cm.
std::string meadow() {
    return placed("land", "terrain", {0, -4, 0},
                  "'size': [16, 10, 16], 'resolution': 65, 'level': 4, 'layers': [{}, {'color': '#ff0000'}]");
}

void useBrush(const Workshop& editor, const QString& brush) {
    Workshop::chooseIn(editor.find("options"), "brush", brush);
    Driver::waitFor([&] { return QApplication::activeWindow() == &editor.window; });
}

void takeTool(const Workshop& editor, Qt::Key key) {
    Driver::press(key);
    editor.enter("parameters.radius", "1.5");
}

const HeightField& fieldIn(Workshop& editor) {
    return editor.world().get<TerrainShape>(editor.world().find("land"))->model->field();
}

std::vector<glm::vec3> pointsIn(Workshop& editor, const std::string& label) {
    const Entity entity = editor.world().find(editor.idOf(label));
    std::vector<glm::vec3> points;
    for (const SplinePoint& point : editor.world().get<Spline>(entity)->points) {
        points.emplace_back(worldMatrixOf(editor.world(), entity) * glm::vec4(point.position, 1));
    }
    return points;
}

Folder::Files postPrefab() {
    return {{"post.scene.json", sceneText(slab("post", {0, 0.25f, 0}, {0.3f, 0.5f, 0.2f}))}};
}

} // namespace

class OutdoorToolsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStrokeIsOneStepThatNamesOnlyItsTiles() {
        Workshop editor(meadow());
        takeTool(editor, Qt::Key_J);
        editor.dragThrough({{-4, 0, -2}, {-3, 0, -2}, {-2, 0, -2}}, {}, [&] {
            QVERIFY(drawnHeightAt(editor.world(), -3, -2) > 0.2f);
            QCOMPARE(editor.steps(), 0);
        });

        const float raised = drawnHeightAt(editor.world(), -3, -2);
        QVERIFY(raised > 0.2f);
        QCOMPARE(editor.steps(), 1);
        QCOMPARE(editor.written("land", "terrain.heights").members().size(), 1U);
        VERIFY_NEAR(drawnHeightAt(editor.world(), 2, 2), 0, 0.001);

        Driver::press(QKeySequence::Undo);
        VERIFY_NEAR(drawnHeightAt(editor.world(), -3, -2), 0, 0.001);
        QVERIFY(editor.written("land", "terrain.heights").members().empty());
        Driver::press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(drawnHeightAt(editor.world(), -3, -2), raised);

        editor.dragThrough({{1, 0, 2}, {3, 0, 2}}, {}, [] { Driver::press(Qt::Key_Escape); });
        VERIFY_NEAR(drawnHeightAt(editor.world(), 2, 2), 0, 0.001);
        QCOMPARE(editor.steps(), 1);
    }

    void eachBrushDoesItsWork() {
        Workshop editor(meadow());
        const auto heightAt = [&](float x) { return drawnHeightAt(editor.world(), x, 2); };
        const auto pass = [&](Qt::KeyboardModifiers modifiers = {}) {
            editor.dragThrough({{-3, 0, 2}, {3, 0, 2}}, modifiers);
        };
        const auto roughness = [&] {
            float sum = 0;
            for (int step = -6; step < 6; ++step) {
                const float x = static_cast<float>(step) / 4;
                sum += std::abs(heightAt(x - 0.25f) + heightAt(x + 0.25f) - 2 * heightAt(x));
            }
            return sum;
        };
        takeTool(editor, Qt::Key_J);

        useBrush(editor, "noise");
        pass();
        const float rough = roughness();
        QVERIFY(rough > 0.2f);
        useBrush(editor, "smooth");
        pass();
        QVERIFY(roughness() < rough * 0.8f);

        useBrush(editor, "flatten");
        editor.dragThrough({{-5, 0, 2}, {3, 0, 2}, {-3, 0, 2}});
        VERIFY_NEAR(heightAt(0), 0, 0.01);
        useBrush(editor, "lower");
        pass();
        QVERIFY(heightAt(0) < -0.2f);

        const glm::ivec2 sample = fieldIn(editor).sampleAt({0, 2});
        useBrush(editor, "paint");
        pass();
        QVERIFY(fieldIn(editor).paint.at(sample, 1) > 50'000);
        pass(Qt::ShiftModifier);
        QVERIFY(fieldIn(editor).paint.at(sample, 1) < 10'000);

        useBrush(editor, "hole");
        pass();
        QVERIFY(std::isnan(heightAt(0)));
        pass(Qt::ShiftModifier);
        QVERIFY(heightAt(0) < 0);
        QCOMPARE(editor.steps(), 8);
    }

    void aTerrainInAPrefabIsSculptedByOverrides() {
        Workshop editor("{'id': 'level', 'prefab': 'land.scene.json'}",
                        {{"land.scene.json", sceneText(meadow())}});
        takeTool(editor, Qt::Key_J);
        editor.dragThrough({{-1, 0, 0}, {1, 0, 0}});
        QVERIFY(drawnHeightAt(editor.world(), 0, 0) > 0.2f);

        Driver::press(QKeySequence::Save);
        const Playing game("{'id': 'all', 'prefab': 'a.scene.json'}",
                           {{"a.scene.json", editor.folder.read("scene.scene.json")},
                            {"land.scene.json", sceneText(meadow())}});
        QCOMPARE(game.problems(), "");
        VERIFY_NEAR(drawnHeightAt(game.world(), 0, 0), drawnHeightAt(editor.world(), 0, 0), 0.001);
    }

    void anInstanceFillsTheHolesOfItsPrefab() {
        std::string holes = "'holes': ";
        appendJson(holes, strokesFor(65, [](glm::ivec2 at) { return at == glm::ivec2(32) ? 1.0f : 0.0f; }));
        Workshop editor("{'id': 'level', 'prefab': 'land.scene.json'}",
                        {{"land.scene.json", sceneText(landWith([](glm::ivec2) { return 0.0f; }, holes))}});
        QVERIFY(std::isnan(drawnHeightAt(editor.world(), 0.5f, 0.4f)));

        takeTool(editor, Qt::Key_J);
        useBrush(editor, "hole");
        editor.dragThrough({{-1, 0, 0}, {2, 0, 0}}, Qt::ShiftModifier);
        VERIFY_NEAR(drawnHeightAt(editor.world(), 0.5f, 0.4f), 0, 0.001);
    }

    void aConflictInOneTileIsSettled() {
        Workshop editor(landWith([](glm::ivec2) { return 0.0f; }));
        takeTool(editor, Qt::Key_J);
        editor.dragThrough({{-3, 0, -3}, {-3, 0, 3}});
        editor.folder.write("scene.scene.json", sceneText(landWith([](glm::ivec2 at) {
                                return at == glm::ivec2(5) ? 0.5f : 0.0f;
                            })));

        Driver::waitFor([&] { return editor.shown("conflict") != nullptr; });
        VERIFY_CONTAINS(editor.text("conflict"), "both sides have changed this tile");
        editor.click("theirs");
        VERIFY_NEAR(drawnHeightAt(editor.world(), -27, -27), 10, 0.01);
        VERIFY_NEAR(drawnHeightAt(editor.world(), -3, -2), 0, 0.01);
        QVERIFY(drawnHeightAt(editor.world(), -3, 2) > 0.2f);
    }

    void anExportedHeightmapGivesTheSameGround() {
        Workshop editor(meadow());
        takeTool(editor, Qt::Key_J);
        editor.dragThrough({{-3, 0, 1}, {-1, 0, 2}});
        editor.clickRow("land");
        editor.answerWithPath(editor.folder / "out.png");
        editor.choose({"Entity", "Outdoors", "Export Heightmap…"});
        Driver::waitFor([&] { return fs::exists(editor.folder / "out.png"); });

        const Raster read = decodeHeightmap(editor.folder.read("out.png")).value();
        Raster::forEachPlace({0, 0}, {64, 64}, [&](glm::ivec2 sample) {
            QCOMPARE(read.at(sample), fieldIn(editor).heights.at(sample));
        });
    }

    void aScatterIsPaintedErasedAndTurnedIntoEntities() {
        Workshop editor(meadow(), postPrefab());
        editor.clickTile("post.scene.json");
        editor.viewport().setFocus();
        takeTool(editor, Qt::Key_K);
        editor.dragThrough({{-4, 0, 0}, {4, 0, 0}});
        QCOMPARE(editor.steps(), 1);

        const std::string id = editor.source().current();
        const std::vector<glm::vec3> painted = instancesOf(editor.world(), id);
        QVERIFY(painted.size() > 15);
        QVERIFY(std::ranges::all_of(painted, [](const glm::vec3& place) {
            return std::abs(place.z) < 2.1f && std::abs(place.y) < 0.001f;
        }));

        editor.dragThrough({{4, 0, 0}, {2, 0, 0}}, Qt::ShiftModifier);
        const std::vector<glm::vec3> left = instancesOf(editor.world(), id);
        QVERIFY(left.size() < painted.size());
        QVERIFY(std::ranges::all_of(painted, [&](const glm::vec3& place) {
            return place.x > -0.5f || std::ranges::count(left, place) == 1;
        }));

        editor.choose({"Entity", "Outdoors", "Turn Scatter into Entities"});
        QVERIFY(instancesOf(editor.world(), id).empty());
        const World& world = editor.world();
        std::size_t count = 0;
        for (Entity each = world.firstChild(world.find(editor.source().current())); each;
             each = world.nextSibling(each)) {
            VERIFY_NEAR(worldMatrixOf(world, each)[3], left.at(count++), 0.001f);
        }
        QCOMPARE(count, left.size());

        Driver::press(QKeySequence::Undo);
        QVERIFY(instancesOf(editor.world(), id) == left);
    }

    void splinePointsAreAddedInsertedDraggedAndDeleted() {
        Workshop editor(meadow());
        Driver::press(Qt::Key_U);
        for (const glm::vec3 place : {glm::vec3(-4, 0, 0), {0, 0, 0}, {4, 0, 0}}) {
            editor.clickAt(place);
        }
        QCOMPARE(pointsIn(editor, "Road").size(), 3U);
        VERIFY_NEAR(pointsIn(editor, "Road")[2], {4, 0, 0}, 0.08f);

        editor.dragThrough({{-2, 0, 0}, {-2, 0, 1}, {-2, 0, 2}});
        VERIFY_NEAR(pointsIn(editor, "Road").at(1), {-2, 0, 2}, 0.08f);
        editor.dragThrough({{4, 0, 0}, {4, 0, -1}, {4, 0, -2}});
        VERIFY_NEAR(pointsIn(editor, "Road").at(3), {4, 0, -2}, 0.08f);

        Driver::click(editor.viewport(), editor.pixelOf({0, 0, 0}), Qt::ShiftModifier);
        QCOMPARE(pointsIn(editor, "Road").size(), 3U);
        VERIFY_NEAR(pointsIn(editor, "Road")[1], {-2, 0, 2}, 0.08f);
        QCOMPARE(editor.steps(), 6);
        QCOMPARE(textOf(editor.source().problems(0)), "");

        editor.enter("spline.points.1.position", "0.5", 1);
        VERIFY_NEAR(pointsIn(editor, "Road")[1], {-2, 0.5f, 2}, 0.08f);
    }

    void aFenceRepeatsTheChosenAsset() {
        Workshop editor(meadow(), postPrefab());
        editor.clickTile("post.scene.json");
        editor.viewport().setFocus();
        Driver::press(Qt::Key_U);
        Workshop::chooseIn(editor.find("options"), "new", "fence");
        editor.clickAt({-3, 0, 1});
        editor.clickAt({3, 0, 1});

        const Aabb box = editor.boundsOf("Fence");
        VERIFY_NEAR(box.min, {-3, 0, 0.9f}, 0.1f);
        VERIFY_NEAR(box.max, {3, 0.5f, 1.1f}, 0.1f);
    }

    void theViewportShowsTheMeshAndAPathThatFollowsEdits() {
        Workshop editor(placed("area", "navigation", {}, "'size': [12, 6, 12]") + "," +
                        blockAt("floor", {0, -1, 0}, {12, 2, 12}) + "," +
                        blockAt("wall", {0, 1, 0}, {0.3f, 2, 3}));
        const auto colorNear = [&](const glm::vec3& place) {
            return editor.viewport().grabFramebuffer().pixelColor(editor.pixelOf(place));
        };
        const auto hasPathNear = [&](const glm::vec3& place) {
            const QImage near = editor.viewport().grabFramebuffer().copy(
                QRect(editor.pixelOf(place) - QPoint(6, 6), QSize(13, 13)));
            return std::ranges::any_of(std::views::iota(0, 169), [&](int i) {
                return near.pixelColor(i % 13, i / 13).red() > 190 &&
                       near.pixelColor(i % 13, i / 13).blue() < 110;
            });
        };

        const QColor bare = colorNear({2.5f, 0, 3.5f});
        Driver::press(Qt::Key_N);
        editor.dragThrough({{-4, 0, 0.5f}, {4, 0, 0.5f}});
        EVENTUALLY_VERIFY(colorNear({2.5f, 0, 3.5f}).blue() > bare.blue() + 25);
        QVERIFY(hasPathNear({0, 0, 2}) && !hasPathNear({0, 0, 0.5f}));

        editor.clickRowCheckbox("wall");
        EVENTUALLY_VERIFY(hasPathNear({0, 0, 0.5f}));
    }
};

} // namespace diorama

DIORAMA_SUITE(OutdoorToolsTest)
#include "outdoor_tools_test.moc"
#include <QApplication>
#include <ranges>
