#include "editor/viewport/viewport.h"
#include "editor/widgets/theme.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

#include <QAccessible>
#include <QDockWidget>
#include <QTabBar>
#include <QTranslator>

namespace diorama {
namespace {

constexpr const char* kEverything = "{'id': 'all', 'policies': ['render', 'light', 'camera', 'script']}";

class MarkingTranslator final : public QTranslator {
public:
    bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* text, const char* /*note*/,
                      int /*count*/) const override {
        // Qt parses some of its own strings, such as the names of keys.
        return QByteArray(context) == "QShortcut" ? QString() : QString(text) + "¤";
    }
};

} // namespace

class AccessTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whateverTakesTheFocusHasAName() {
        Driver editor(kEverything);
        editor.clickRow("all");

        QStringList nameless;
        for (QWidget* widget : editor.window.findChildren<QWidget*>()) {
            const bool takesFocus = widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                    !widget->inherits("QMainWindowTabBar");
            if (takesFocus &&
                QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty() &&
                widget->accessibleName().isEmpty()) {
                nameless << widget->metaObject()->className() +
                                (" in " + widget->parentWidget()->objectName());
            }
        }
        QCOMPARE(nameless.join(", "), "");
    }

    void theKeyboardReachesEveryPanelAndMovesTheCamera() {
        Driver editor(kEverything);
        QList<QDockWidget*> unvisited = editor.window.findChildren<QDockWidget*>();
        while (!unvisited.empty()) {
            Driver::press(Qt::Key_F6);
            QCOMPARE(unvisited.removeIf([](const QDockWidget* dock) {
                return dock->isAncestorOf(QApplication::focusWidget());
            }),
                     1);
        }

        const float yaw = editor.viewport().camera().yaw;
        Driver::press(Qt::Key_F6);
        Driver::press(Qt::Key_Right);
        QVERIFY(editor.viewport().camera().yaw > yaw);
    }

    void everyCommandAndPanelTitleCanBeTranslated() {
        MarkingTranslator translator;
        QApplication::installTranslator(&translator);
        const Driver editor;

        QStringList fixed;
        for (const QAction* action : editor.window.findChildren<QAction*>()) {
            if (!action->text().isEmpty() && !action->text().contains("¤")) {
                fixed << action->text();
            }
        }
        QCOMPARE(fixed.join(", "), "");
    }

    void theLightThemeRecoloursPanelsAndIconsAndIsRemembered() {
        Driver editor(kEverything);
        const QIcon icon = theme::icon("add");
        const auto iconLightness = [&] { return icon.pixmap(24).toImage().pixelColor(12, 12).lightness(); };
        const auto panelLightness = [&] {
            return editor.find("hierarchyDock").grab().toImage().pixelColor(100, 300).lightness();
        };
        QVERIFY(iconLightness() > 180 && panelLightness() < 60);

        editor.choose({"Edit", "Light Theme"});
        const auto restore = qScopeGuard([] { theme::setLight(false); });
        QVERIFY(iconLightness() < 90 && panelLightness() > 220);

        theme::apply();
        QVERIFY(theme::isLight());
    }
};

} // namespace diorama

DIORAMA_SUITE(AccessTest)

#include "access_test.moc"
