#include "tests/editor/driver.h"

#include "editor/panels/console/console_panel.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/viewport/open_gl.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/theme.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMessageBox>
#include <QPointer>
#include <QProgressDialog>
#include <QScrollArea>
#include <QSettings>
#include <QThread>
#include <QTreeWidget>

namespace diorama {
namespace {

/// Lets layouts and queued work catch up, as they do between two moves of a hand.
void settle() {
    QGuiApplication::sync();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

/// Where keys go. After a dialog, the window manager takes a moment to hand the focus back.
QWindow* keyWindow() {
    const auto target = [] {
        QWidget* popup = QApplication::activePopupWidget();
        return popup != nullptr ? popup : QApplication::activeWindow();
    };
    Driver::waitFor([&] { return target() != nullptr && target()->isVisible(); },
                    "no window has the keyboard");
    return target()->windowHandle();
}

QAction* actionTitled(const QWidget& menu, const QString& title) {
    for (QAction* action : menu.actions()) {
        if (action->text().remove('&') == title) {
            return action;
        }
    }
    throw std::runtime_error("the menu has no entry " + title.toStdString());
}

} // namespace

int runEditorSuite(const Suites& suites, int argc, char** argv) {
    chooseSurfaceFormat();
    QApplication application(argc, argv);
    QApplication::setOrganizationName("diorama-tests");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    theme::apply();
    qputenv("PATH", DIORAMA_PROGRAM_DIR ":" + qgetenv("PATH"));
    return runNamedSuite(suites, argc, argv);
}

Driver::Driver(const std::string& entities, Schema features, const Folder::Files& files)
    : schema(std::move(features)) {
    folder.writeAll(files);

    QSettings().clear();
    QObject::connect(&dialogWatch_, &QTimer::timeout, &window, [this] { serveDialog(); });
    dialogWatch_.start(20);

    new QAbstractItemModelTester(&window.findChild<HierarchyView*>()->entities(),
                                 window.findChild<HierarchyView*>());
    window.show();
    if (!QTest::qWaitForWindowActive(&window, kPatienceMilliseconds)) {
        throw std::runtime_error("the window did not become active");
    }
    if (!entities.empty()) {
        window.host().open(pathToQt(folder.write("scene.scene.json", sceneText(entities))));
    } else {
        window.host().newScene();
    }
    waitForAssets();
    settle();
}

Driver::~Driver() {
    QVERIFY2(answers_.empty(), "a dialog that was expected never opened");
    QVERIFY2(!surprised_, "a dialog opened that was not expected");
}

void Driver::layOut() {
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

HierarchyView& Driver::hierarchy() const {
    return find<HierarchyView>();
}

Viewport& Driver::viewport() const {
    return find<Viewport>();
}

std::string Driver::text(const QString& name) const {
    return find<QLabel>(name).text().toStdString();
}

void Driver::waitFor(const std::function<bool()>& condition, const char* what) {
    if (!QTest::qWaitFor(condition, kPatienceMilliseconds)) {
        throw std::runtime_error(what);
    }
}

void Driver::waitForAssets() {
    waitFor([this] { return world().assets().loadingCount() == 0; });
}

void Driver::raise(const QString& dock) const {
    window.findChild<QDockWidget*>(dock)->raise();
    settle();
}

Names Driver::console() const {
    waitFor([this] { return window.findChild<ConsolePanel*>()->showsAll(); });

    Names lines;
    const auto& list = *window.findChild<QTreeWidget*>("console");
    for (int row = 0; row < list.topLevelItemCount(); ++row) {
        lines.push_back(list.topLevelItem(row)->text(0).toStdString());
    }
    return lines;
}

std::string Driver::idOf(const std::string& label) {
    for (Entity entity = world().firstChild({}); entity; entity = world().next(entity)) {
        if (world().label(entity) == label) {
            return world().id(entity);
        }
    }
    throw std::runtime_error("no entity is called " + label);
}

Value Driver::written(const std::string& label, const QString& key) {
    const QStringList steps = key.split('.');
    const Path path = steps.size() == 1 ? Path{key.toStdString()}
                                        : fieldPath(steps[0].toStdString(), steps[1].toStdString());
    return document().authored(idOf(label)).get(path).value_or(Value());
}

Names Driver::selectedLabels() {
    Names labels;
    for (const std::string& id : source().selection()) {
        labels.push_back(world().label(world().find(id)));
    }
    return labels;
}

void Driver::click(QWidget& widget, QPoint place, Qt::KeyboardModifiers modifiers) {
    // Through the window, so that whatever covers the widget would get the click.
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, modifiers,
                      widget.mapTo(widget.window(), place));
    settle();
}

void Driver::click(const QString& name) const {
    QWidget& widget = find(name);
    find<QScrollArea>().ensureWidgetVisible(&widget);
    click(widget, {8, widget.height() / 2});
}

void Driver::drag(QWidget& widget, QPoint by, Qt::MouseButton button) {
    const QPoint start = widget.rect().center();
    stroke(widget, {start, start + by / 4, start + by / 2, start + by}, {}, button);
}

void Driver::stroke(QWidget& widget, const std::vector<QPoint>& path, Qt::KeyboardModifiers modifiers,
                    Qt::MouseButton button, const std::function<void()>& meanwhile) {
    QWindow* handle = widget.window()->windowHandle();
    const auto inWindow = [&](QPoint point) { return widget.mapTo(widget.window(), point); };

    QTest::mouseMove(handle, inWindow(path.front()));
    QTest::mousePress(handle, button, modifiers, inWindow(path.front()));
    for (const QPoint point : std::span(path).subspan(1)) {
        QTest::mouseEvent(QTest::MouseMove, handle, Qt::NoButton, modifiers, inWindow(point));
    }

    if (meanwhile) {
        meanwhile();
    }
    QTest::mouseRelease(handle, button, modifiers, inWindow(path.back()));
    settle();
}

void Driver::dragAndDrop(QWidget& from, QPoint start, QWidget& to, QPoint end) {
    QWindow* handle = from.window()->windowHandle();
    const QPoint first = from.mapTo(from.window(), start);
    const QPoint last = to.mapTo(to.window(), end);

    // A drag that began inside the timer's call would never be let go, so the timer waits for Qt's loop.
    QTimer finish;
    const int loopsBefore = QThread::currentThread()->loopLevel();
    QObject::connect(&finish, &QTimer::timeout, [&] {
        if (QThread::currentThread()->loopLevel() == loopsBefore) {
            return;
        }

        finish.stop();
        for (const QPoint point : {last + QPoint(1, 0), last}) {
            QTest::mouseMove(handle, point);
            settle();
        }
        QTest::mouseRelease(handle, Qt::LeftButton, {}, last);
    });
    finish.start(20);

    QTest::mousePress(handle, Qt::LeftButton, {}, first);
    for (const int aside : {2, 20, 21}) {
        QTest::mouseMove(handle, first + QPoint(aside, 0));
    }

    waitFor([] { return QGuiApplication::mouseButtons() == Qt::NoButton; }, "the drag did not end");
    settle();
}

QRect Driver::rowOf(const std::string& label) {
    return hierarchy().visualRect(hierarchy().entities().indexOf(idOf(label)));
}

QPoint Driver::pixelOf(const glm::vec3& point) const {
    const glm::ivec2 size(viewport().width(), viewport().height());
    const glm::vec2 pixel = Projector(viewport().camera().view(size), size).pixelOf(point).value();
    return QPointF(pixel.x, pixel.y).toPoint();
}

void Driver::clickRow(const std::string& label, Qt::KeyboardModifiers modifiers) {
    click(*hierarchy().viewport(), rowOf(label).center(), modifiers);
}

void Driver::clickRowCheckbox(const std::string& label) {
    const QRect row = rowOf(label);
    click(*hierarchy().viewport(), {row.left() + 10, row.center().y()});
}

void Driver::choose(const QStringList& titles) const {
    QMenuBar& bar = *window.menuBar();
    QAction* action = actionTitled(bar, titles.front());
    click(bar, bar.actionGeometry(action).center());

    chooseFrom(*action->menu(), titles.mid(1));
}

void Driver::chooseFrom(QMenu& open, const QStringList& titles) {
    QMenu* menu = &open;
    for (const QString& title : titles) {
        if (!QTest::qWaitForWindowExposed(menu, kPatienceMilliseconds)) {
            throw std::runtime_error("the menu with " + title.toStdString() + " did not open");
        }
        QAction* action = actionTitled(*menu, title);
        QMenu& clicked = *std::exchange(menu, action->menu());
        click(clicked, clicked.actionGeometry(action).center());
    }
}

void Driver::pick(const QString& button, const QString& words) const {
    click(button);
    type(words);
    press(Qt::Key_Return);
}

void Driver::press(const QKeySequence& keys) {
    QTest::keySequence(keyWindow(), keys);
    settle();
}

void Driver::type(const QString& text) {
    for (const QChar letter : text) {
        QTest::keyClick(keyWindow(), letter.toLatin1());
    }
    settle();
}

void Driver::enter(const QString& field, const QString& text, int box) const {
    QWidget& editor = find(field);
    QWidget& line = editor.inherits("QLineEdit") ? editor : *editor.findChildren<QLineEdit*>().at(box);
    find<QScrollArea>().ensureWidgetVisible(&line);

    click(line, line.rect().center());
    press(QKeySequence::SelectAll);
    type(text);
    press(Qt::Key_Return);
}

void Driver::expectDialog(std::function<void(QDialog&)> act) {
    answers_.push_back(std::move(act));
}

void Driver::answer(const QString& button, std::string* words) {
    expectDialog([button, words](QDialog& dialog) {
        if (const auto* box = qobject_cast<QMessageBox*>(&dialog); box != nullptr && words != nullptr) {
            *words = (box->text() + box->informativeText()).toStdString();
        }
        for (QAbstractButton* each : dialog.findChildren<QAbstractButton*>()) {
            if (each->text().remove('&') == button) {
                click(*each, each->rect().center());
            }
        }
    });
}

void Driver::answerWithPath(const fs::path& path) {
    expectDialog([path](QDialog& dialog) {
        // Set, not typed, because the list of completions would take the Enter.
        auto* line = qobject_cast<QLineEdit*>(dialog.focusWidget());
        line->setText(pathToQt(path));
        press(Qt::Key_Return);
    });
}

void Driver::serveDialog() {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (dialog == nullptr || !dialog->isActiveWindow()) {
        return;
    }

    // Whether these show their progress depends on how busy the machine is.
    if (const auto* progress = qobject_cast<QProgressDialog*>(dialog);
        progress != nullptr && QStringList{"Importing", "Copying", "Baking", "Playing"}.contains(
                                   progress->labelText().section(' ', 0, 0))) {
        return;
    }

    const QPointer<QDialog> alive(dialog);
    if (!answers_.empty()) {
        const auto act = std::move(answers_.front());
        answers_.pop_front();
        act(*dialog);
    }
    if (alive && dialog->isVisible()) {
        surprised_ = true;
        dialog->reject();
    }
}

std::string rowsOf(const HierarchyModel& model, const QModelIndex& parent) {
    std::string text;
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex index = model.index(row, 0, parent);
        const std::string children = rowsOf(model, index);
        text += (row > 0 ? " " : "") + model.idAt(index) + (children.empty() ? "" : "(" + children + ")");
    }
    return text;
}

} // namespace diorama
