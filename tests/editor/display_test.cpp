#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/widgets/chooser.h"
#include "editor/widgets/wheel.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QToolButton>

namespace diorama {
namespace {

int countPixels(const QImage& picture, const std::function<bool(QColor)>& counts) {
    int count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            count += counts(picture.pixelColor(x, y)) ? 1 : 0;
        }
    }
    return count;
}

/// Notes where a Chooser is when it appears, which is the last place that Wayland takes.
struct ChooserWatch final : QObject {
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (const auto* chooser = qobject_cast<Chooser*>(watched);
            chooser != nullptr && event->type() == QEvent::Show) {
            shownAt = chooser->geometry();
        }
        return false;
    }

    QRect shownAt;
};

} // namespace

class DisplayTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theWindowFitsALaptopAtOneAndAHalfTimesTheScale() {
        const Driver editor("{'id': 'crate'}");
        const QSize least = editor.window.minimumSizeHint();
        QVERIFY2(least.width() <= 1280 && least.height() <= 600, qPrintable(QString::number(least.height())));
    }

    void thePaletteIsInPlaceBeforeItShows() {
        Driver editor("{'id': 'crate'}");
        ChooserWatch watch;
        qApp->installEventFilter(&watch);

        Driver::press(Qt::CTRL | Qt::Key_K);
        QVERIFY(std::abs(watch.shownAt.center().x() - editor.window.geometry().center().x()) <= 1);
        Driver::press(Qt::Key_Escape);
    }

    void aNarrowToolbarShowsThatItHasMore() {
        Driver editor("{'id': 'crate'}");
        editor.window.resize(1100, 700);
        EVENTUALLY_VERIFY(editor.shown("qt_toolbar_ext_button") != nullptr);

        const QImage button = editor.find("qt_toolbar_ext_button").grab().toImage();
        QVERIFY(countPixels(button, [](QColor color) { return color.lightness() > 90; }) >= 6);
    }

    void aRowsIconIsDrawnOnceWhetherOrNotItIsSelected() {
        Driver editor("{'id': 'lamp', 'policies': ['light']}");
        const auto yellowPixels = [&] {
            return countPixels(editor.hierarchy().viewport()->grab(editor.rowOf("lamp")).toImage(),
                               [](QColor color) { return color.red() > 190 && color.blue() < 120; });
        };

        const int unselected = yellowPixels();
        editor.clickRow("lamp");
        QVERIFY(unselected > 0 && unselected <= yellowPixels() * 5 / 4);
    }

    void aTouchpadTurnsThingsByWholeNotches() {
        NotchCounter wheel;
        QCOMPARE(wheel.takeWhole(0), 0);
        QCOMPARE(wheel.takeWhole(0.75f), 0);
        QCOMPARE(wheel.takeWhole(0.75f), 1);
        QCOMPARE(wheel.takeWhole(-1.5f), -1);
    }

    void aWaylandSessionGetsXwayland() {
        const Folder folder;
        folder.write("quit.lua", "editor.quit()");
        QProcessEnvironment session = QProcessEnvironment::systemEnvironment();
        session.remove("QT_QPA_PLATFORM");
        session.insert("XDG_SESSION_TYPE", "wayland");
        session.insert("WAYLAND_DISPLAY", pathToQt(folder / "no-compositor"));

        // Qt complains if it has tried Wayland first.
        QProcess editor;
        editor.setProcessEnvironment(session);
        editor.start(DIORAMA_PROGRAM_DIR "/diorama-editor", {"--script", pathToQt(folder / "quit.lua")});
        QVERIFY(editor.waitForFinished(4 * kPatienceMilliseconds));
        QCOMPARE(editor.exitCode(), 0);
        QVERIFY(!editor.readAllStandardError().contains("wayland"));
    }
};

} // namespace diorama

DIORAMA_SUITE(DisplayTest)
#include "display_test.moc"
