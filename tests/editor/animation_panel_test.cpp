#include "editor/viewport/viewport.h"
#include "engine/animation/animation.h"
#include "tests/editor/driver.h"
#include "tests/support/arm.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QScrollArea>
#include <QSlider>
#include <QToolButton>

namespace diorama {
namespace {

float shoulderX(Driver& editor) {
    return editor.world()
        .system<Animation>()
        ->characterOf(editor.world().find("arm"))
        ->modelPose.joints.at(1)[3]
        .x;
}

} // namespace

class AnimationPanelTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPreviewMovesThePictureAndNotTheScene() {
        Driver editor(armEntity("") + ", {'id': 'other'}", builtinSchema(), {{"arm.gltf", armGltf()}});
        const std::string before = editor.document().text();
        editor.clickRow("arm");

        auto& clips = editor.find<QComboBox>("preview.choice");
        QCOMPARE(clips.count(), 5);
        clips.setFocus();
        Driver::press(Qt::Key_Down);
        editor.find("preview.time").setFocus();
        Driver::press(Qt::Key_End);
        QCOMPARE(shoulderX(editor), 2.0f);

        editor.click("preview.play");
        Driver::waitFor([&] { return shoulderX(editor) > 0.5f && shoulderX(editor) < 1.9f; });
        QCOMPARE(editor.document().text(), before);
        QVERIFY(!editor.document().isModified());

        editor.clickRow("other");
        QCOMPARE(shoulderX(editor), 0.0f);
    }

    void aClipIsChosenFromTheModels() {
        Driver editor(armEntity("'time': 0.5"), builtinSchema(), {{"arm.gltf", armGltf()}});
        editor.clickRow("arm");
        QWidget& list = *editor.find("animator.clip").findChild<QToolButton*>();
        editor.find<QScrollArea>().ensureWidgetVisible(&list);
        Driver::click(list, {8, 8});
        Driver::type("lea");
        Driver::press(Qt::Key_Return);

        QCOMPARE(editor.written("arm", "animator.clip"), Value("lean"));
        QCOMPARE(shoulderX(editor), 1.0f);
    }

    void theViewportShowsBonesAndColliders() {
        Driver editor(
            armEntity("'weight': 0") +
                ", {'policies': ['collider'], 'components': {'transform': {'position': [2, 0.5, 0]}}}",
            builtinSchema(), {{"arm.gltf", armGltf()}});
        editor.viewport().setCamera({.pivot = {1, 1, 0}, .distance = 5});
        const auto colorAt = [&](const glm::vec3& point) {
            return editor.viewport().grabFramebuffer().pixelColor(editor.pixelOf(point));
        };
        const QColor bone = colorAt({0, 0.5f, 0});
        const QColor edge = colorAt({2.5f, 0.5f, 0.5f});

        editor.choose({"View", "All Colliders and Skeletons"});
        QVERIFY(colorAt({0, 0.5f, 0}).red() > bone.red() &&
                colorAt({2.5f, 0.5f, 0.5f}).green() > edge.green());
    }

    void aColliderIsClickedInPlayMode() {
        Driver editor("{'policies': ['camera'], 'components': {'transform': {'position': [0, 0, 3]}}}, "
                      "{'policies': ['collider', 'script'], 'components': {'script': [{'source': 'a.lua'}]}}",
                      builtinSchema(),
                      {{"a.lua", "return {onPointerClick = function() print('clicked') end}"}});
        editor.window.play().setHeld(true);
        Driver::press(Qt::Key_F5);

        Driver::click(editor.viewport(), editor.viewport().rect().center());
        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.console(), Names{"clicked"});
    }
};

} // namespace diorama

DIORAMA_SUITE(AnimationPanelTest)

#include "animation_panel_test.moc"
