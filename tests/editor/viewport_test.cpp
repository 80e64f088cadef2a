#include "editor/viewport/viewport.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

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

        Driver::drag(viewport, {80, 0});
        QVERIFY(std::abs(viewport.camera().yaw - start.yaw) > 5);
        QCOMPARE(Near(viewport.camera().pivot), Near(start.pivot));

        Driver::drag(viewport, {0, 80}, Qt::MiddleButton);
        QVERIFY(viewport.camera().pivot.y > start.pivot.y);

        QWheelEvent forwards({}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&viewport, &forwards);
        QVERIFY(viewport.camera().distance < start.distance);

        Driver::press(Qt::Key_F);
        QCOMPARE(Near(viewport.camera().pivot), Near(start.pivot));
        QCOMPARE(editor.selectedLabels(), Names());
        QVERIFY(!editor.window.isWindowModified());
    }
};

} // namespace diorama

DIORAMA_SUITE(ViewportTest)
#include "viewport_test.moc"
