#include "editor/tools/transform/gizmo.h"
#include "editor/viewport/viewport.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

std::string boxAt(const std::string& id, const std::string& transform) {
    return "{'id': '" + id + "', 'policies': ['render'], 'components': {'transform': {" + transform + "}}}";
}

/// The editor with some entities selected, and a way to find the handles of a gizmo.
struct Workbench : Driver {
    Workbench(const std::string& entities, const Ids& selected, Qt::Key tool) : Driver(entities) {
        viewport().setCamera({});
        source().select(selected);
        viewport().setFocus();
        press(tool);
    }

    /// How far an arm reaches in the world.
    float armAt(const glm::vec3& origin) const {
        const glm::ivec2 size(viewport().width(), viewport().height());
        return Projector(viewport().camera().view(size), size).pixelLengthAt(origin) * Gizmo::kRadius;
    }

    /// Grabs at `grip`, counted in arms from the origin, and moves that point by `offset`.
    void pull(const glm::vec3& origin, const glm::vec3& grip, const glm::vec3& offset,
              Qt::KeyboardModifiers modifiers = Qt::ControlModifier,
              const std::function<void()>& meanwhile = {}) const {
        const glm::vec3 start = origin + grip * armAt(origin);
        stroke(viewport(), {pixelOf(start), pixelOf(start + offset / 2.0f), pixelOf(start + offset)},
               modifiers, Qt::LeftButton, meanwhile);
    }

    /// Drags the ring that runs from `first` towards `second`, starting between them.
    void turn(const glm::vec3& origin, const glm::vec3& first, const glm::vec3& second, int degrees) const {
        std::vector<QPoint> path;
        for (int angle = 45; angle <= 45 + degrees; angle += 15) {
            const float radians = glm::radians(static_cast<float>(angle));
            path.push_back(
                pixelOf(origin + (first * std::cos(radians) + second * std::sin(radians)) * armAt(origin)));
        }
        stroke(viewport(), path, Qt::ControlModifier);
    }
};

} // namespace

class GizmoTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anArrowMovesAllAlongItsAxisAsOneStep() {
        Workbench editor(boxAt("a", "'position': [0.3, 0.123456789, -4]") + "," + boxAt("b", ""), {"a", "b"},
                         Qt::Key_W);
        editor.pull({0, 0, 0}, {0.8f, 0, 0}, {2.2f, 0, 0});

        QCOMPARE(editor.written("a", "transform.position"), json("[2.3, 0.123456789, -4]"));
        QCOMPARE(editor.written("b", "transform.position"), json("[2, 0, 0]"));
        QCOMPARE(editor.document().history().count(), 1);

        editor.pull({2, 0, 0}, {0.36f, 0, 0.36f}, {-1, 0, 3});
        QCOMPARE(editor.written("b", "transform.position"), json("[1, 0, 3]"));
    }

    void escapeCancelsAndLeavesNoStep() {
        Workbench editor(boxAt("a", ""), {"a"}, Qt::Key_W);
        Value meanwhile;
        editor.pull({0, 0, 0}, {0, 0.8f, 0}, {0, 2, 0}, Qt::ControlModifier, [&] {
            meanwhile = editor.written("a", "transform.position");
            Driver::press(Qt::Key_Escape);
        });

        QCOMPARE(meanwhile, json("[0, 2, 0]"));
        QCOMPARE(editor.written("a", "transform.position"), Value());
        QCOMPARE(editor.document().history().count(), 0);
        QCOMPARE(editor.selectedLabels(), Names{"a"});
    }

    void hundredsMoveAsOneStepOrNotAtAll() {
        std::string entities;
        Ids ids;
        for (int number = 0; number < 300; ++number) {
            entities += boxAt(ids.emplace_back(fmt::format("b{}", number)), "") + ",";
        }
        Workbench editor(entities, ids, Qt::Key_W);
        const auto shownHeight = [&] {
            return editor.world().get<Transform>(editor.world().find("b7"))->position.y;
        };

        float meanwhile = 0;
        editor.pull({0, 0, 0}, {0, 0.8f, 0}, {0, 2, 0}, Qt::ControlModifier, [&] {
            meanwhile = shownHeight();
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(meanwhile, 2.0f);
        QCOMPARE(shownHeight(), 0.0f);

        editor.pull({0, 0, 0}, {0, 0.8f, 0}, {0, 2, 0});
        QCOMPARE(editor.written("b7", "transform.position"), json("[0, 2, 0]"));
        QCOMPARE(shownHeight(), 2.0f);
        Driver::press(QKeySequence::Undo);
        QCOMPARE(shownHeight(), 0.0f);
    }

    void localAxesFollowATurnedAndScaledParent() {
        Workbench editor(boxAt("p", "'rotation': [0, -90, 0], 'scale': [2, 1, 1]") +
                             ", {'id': 'a', 'parent': 'p', 'policies': ['spatial']}",
                         {"a"}, Qt::Key_T);
        editor.pull({0, 0, 0}, {0, 0, 0.8f}, {0, 0, 3});

        QCOMPARE(editor.written("a", "transform.position"), json("[1.5, 0, 0]"));
    }

    void anglesRunOnPast90And180() {
        Workbench editor(boxAt("a", "'rotation': [120, 30, 0], 'scale': [-1, 1, 1]") + "," + boxAt("b", ""),
                         {"a"}, Qt::Key_E);
        editor.turn({0, 0, 0}, {0, 0, 1}, {1, 0, 0}, 240);
        QCOMPARE(editor.written("a", "components")["transform"],
                 json("{'rotation': [120, 270, 0], 'scale': [-1, 1, 1]}"));

        editor.source().select({"b"});
        editor.turn({0, 0, 0}, {0, 1, 0}, {0, 0, 1}, 120);
        QCOMPARE(editor.written("b", "transform.rotation"), json("[120, 0, 0]"));
    }

    void aboutTheCentreTheyTurnRoundEachOther() {
        Workbench editor(boxAt("a", "'position': [2, 0, 0]") + "," + boxAt("b", "'position': [-2, 0, 0]"),
                         {"a", "b"}, Qt::Key_E);
        Driver::press(Qt::Key_Z);
        editor.turn({0, 0, 0}, {0, 0, 1}, {1, 0, 0}, 90);

        QCOMPARE(editor.written("a", "components")["transform"],
                 json("{'position': [0, 0, -2], 'rotation': [0, 90, 0]}"));
    }

    void aFlatEntityScalesAndFramesWithoutNaN() {
        Workbench editor(boxAt("a", "'scale': [0, 1, 1]"), {"a"}, Qt::Key_R);
        const QPoint middle = editor.pixelOf({0, 0, 0});
        Driver::stroke(editor.viewport(), {middle, middle + QPoint(90, 0)}, Qt::ControlModifier);
        QCOMPARE(editor.written("a", "transform.scale"), json("[0, 2, 2]"));

        editor.pull({0, 0, 0}, {0, 0.8f, 0}, {0, -0.4f * editor.armAt({0, 0, 0}), 0});
        QCOMPARE(editor.written("a", "transform.scale"), json("[0, 1, 2]"));

        Driver::press(Qt::Key_F);
        QCOMPARE(Near(editor.viewport().camera().pivot), Near(0, 0, 0));
        QVERIFY(std::isfinite(editor.viewport().camera().distance));
    }

    void aVertexSnapsToAVertex() {
        Workbench editor(boxAt("a", "") + "," + boxAt("b", "'position': [3.3, 0.7, -1]"), {"a"}, Qt::Key_W);
        QTest::keyPress(editor.window.windowHandle(), Qt::Key_V);
        Driver::stroke(editor.viewport(), {editor.pixelOf({0.5f, -0.5f, 0.5f}) + QPoint(2, 1),
                                           editor.pixelOf({3.8f, 1.2f, -0.5f}) + QPoint(-3, 2)});
        QTest::keyRelease(editor.window.windowHandle(), Qt::Key_V);

        QCOMPARE(editor.written("a", "transform.position"), json("[3.3, 1.7, -1]"));
    }

    void shiftSetsItOnASurfaceAndPageDownDropsAStack() {
        Workbench editor(boxAt("top", "'position': [0, 9, 0]") + "," + boxAt("a", "'position': [0, 2, 0]") +
                             "," + boxAt("table", "'position': [4, 0, 0], 'scale': [2, 0.5, 2]"),
                         {"top", "a"}, Qt::Key_W);
        Driver::press(Qt::Key_PageDown);
        QCOMPARE(editor.written("a", "transform.position"), json("[0, 0.5, 0]"));
        QCOMPARE(editor.written("top", "transform.position"), json("[0, 1.5, 0]"));
        QCOMPARE(editor.document().history().count(), 1);

        editor.source().select({"a"});
        Driver::stroke(
            editor.viewport(),
            {editor.pixelOf({0, 0.5f, 0}), editor.pixelOf({3.5f, 0.25f, 0}), editor.pixelOf({4, 0.25f, 0})},
            Qt::ShiftModifier);
        QCOMPARE(editor.written("a", "transform.position").items()[1], Value(0.75));
    }
};

} // namespace diorama

DIORAMA_SUITE(GizmoTest)
#include "gizmo_test.moc"
