#include "editor/viewport/viewport.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

constexpr const char* kRow =
    R"({'id': 'ball', 'policies': ['render'], 'components': {'mesh': {'source': 'builtin:sphere'}}},
    {'id': 'flat', 'policies': ['render'], 'components': {'transform': {'position': [-3, 0, 0], 'scale': [0, 1, 1]}}},
    {'id': 'lamp', 'policies': ['light'], 'components': {'transform': {'position': [3, 0, 0]}}})";

constexpr const char* kBox = "{'id': 'box', 'policies': ['render']}";

} // namespace

class ViewportTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClickSelectsAndOutlines() {
        Driver editor(kBox);
        editor.choose({"View", "Statistics"});
        Viewport& viewport = editor.viewport();
        const QImage plain = viewport.grabFramebuffer();

        Driver::click(viewport, viewport.rect().center());
        QCOMPARE(editor.selectedLabels(), Names{"box"});
        QVERIFY(viewport.grabFramebuffer() != plain);

        Driver::click(viewport, {5, viewport.height() - 5});
        QCOMPARE(editor.selectedLabels(), Names());
        QCOMPARE(viewport.grabFramebuffer(), plain);
    }

    void movingTheCameraChangesNeitherSceneNorSelection() {
        Driver editor(kBox);
        Viewport& viewport = editor.viewport();
        const OrbitCamera start = viewport.camera();

        Driver::stroke(viewport, {{300, 300}, {380, 300}}, Qt::AltModifier);
        QVERIFY(std::abs(viewport.camera().yaw - start.yaw) > 5);
        QCOMPARE(Near(viewport.camera().pivot), Near(start.pivot));

        Driver::drag(viewport, {0, 80}, Qt::MiddleButton);
        QVERIFY(viewport.camera().pivot.y > start.pivot.y);

        const float height = viewport.camera().pivot.y;
        Driver::stroke(viewport, {{300, 300}}, {}, Qt::RightButton, [&] {
            QTest::keyPress(editor.window.windowHandle(), Qt::Key_E);
            Driver::waitFor([&] { return viewport.camera().pivot.y > height; });
            QTest::keyRelease(editor.window.windowHandle(), Qt::Key_E);
        });
        QVERIFY(viewport.camera().pivot.y > height);
        QCOMPARE(viewport.tools().toolName(), "tool-move");

        Driver::press(Qt::Key_F);
        QCOMPARE(Near(viewport.camera().pivot), Near(start.pivot));
        QCOMPARE(editor.selectedLabels(), Names());
        QVERIFY(!editor.window.isWindowModified());
    }

    void zoomingKeepsWhatIsUnderThePointer() {
        Driver editor(kBox);
        const glm::vec3 corner(0.4f, 0.5f, 0.4f);
        const QPoint before = editor.pixelOf(corner);
        const float distance = editor.viewport().camera().distance;

        QWheelEvent forwards(before, {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&editor.viewport(), &forwards);
        QVERIFY(editor.viewport().camera().distance < distance);
        QVERIFY((editor.pixelOf(corner) - before).manhattanLength() <= 2);
    }

    void iconsAndBoxesSelectButNotWhatIsHiddenOrLocked() {
        Driver editor(kRow);
        Viewport& viewport = editor.viewport();
        viewport.setCamera({});
        const auto boxAll = [&] {
            Driver::stroke(viewport, {{5, viewport.height() - 5}, {viewport.width() - 5, 130}});
            return editor.selectedLabels();
        };

        Driver::click(viewport, editor.pixelOf({3, 0, 0}));
        QCOMPARE(editor.selectedLabels(), Names{"lamp"});
        QCOMPARE(boxAll(), (Names{"ball", "flat", "lamp"}));

        editor.clickRow("ball");
        Driver::press(Qt::Key_H);
        editor.clickRow("lamp");
        Driver::press(Qt::Key_L);
        QCOMPARE(boxAll(), Names{"flat"});

        Driver::press(Qt::Key_Escape);
        Driver::click(viewport, editor.pixelOf({-3, 0, 0}));
        QCOMPARE(editor.selectedLabels(), Names{"flat"});
        QVERIFY(!editor.window.isWindowModified());
    }

    void theCubeLooksFromASideWherePickingIsExact() {
        Driver editor(kRow);
        Viewport& viewport = editor.viewport();
        viewport.setCamera({.yaw = 10, .pitch = -10, .distance = 5});

        Driver::click(viewport, {viewport.width() - 58, 52});
        QVERIFY(viewport.camera().orthographic && viewport.camera().yaw == 0 && viewport.camera().pitch == 0);

        Driver::click(viewport, editor.pixelOf({0.43f, 0.43f, 0}));
        QCOMPARE(editor.selectedLabels(), Names());
        Driver::click(viewport, editor.pixelOf({0.3f, 0.3f, 0}));
        QCOMPARE(editor.selectedLabels(), Names{"ball"});
    }

    void aCameraAlignsWithTheView() {
        Driver editor("{'id': 'eye', 'policies': ['camera']}");
        editor.viewport().setCamera({.pivot = {0, 1, 0}, .yaw = 90, .pitch = 0, .distance = 5});
        Driver::press(Qt::CTRL | Qt::ALT | Qt::Key_M);

        QCOMPARE(editor.written("eye", "components")["transform"],
                 json("{'position': [5, 1, 0], 'rotation': [0, 90, 0]}"));
    }

    void aVastSceneOpensAtWhatItsCameraLooksAt() {
        const std::string yard = "{'id': 'crate', 'policies': ['render']}, {'id': 'eye', 'policies': "
                                 "['camera'], 'components': {'transform': {'position': [0, 0, 6.5]}}}";
        Driver editor(yard + ", {'id': 'peak', 'policies': ['render'], 'components': {'transform': "
                             "{'position': [900, 0, 0]}}}");

        QCOMPARE(Near{editor.viewport().camera().pivot}, Near({{0, 0, 0.5f}}));
        QCOMPARE(editor.viewport().camera().distance, 12.0f);
    }
};

} // namespace diorama

DIORAMA_SUITE(ViewportTest)
#include "viewport_test.moc"
