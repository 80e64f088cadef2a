#pragma once

#include "editor/model/text.h"
#include "editor/shell/main_window.h"
#include "tests/support/samples.h"

#include <QDialog>
#include <QLineEdit>
#include <QModelIndex>
#include <QTimer>
#include <deque>

// Qt's own five seconds are too few for a busy machine.
#define EVENTUALLY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, kPatienceMilliseconds)
#define EVENTUALLY_COMPARE(actual, expected)                                                                 \
    QTRY_COMPARE_WITH_TIMEOUT(actual, expected, kPatienceMilliseconds)

namespace diorama {

inline constexpr int kPatienceMilliseconds = 30'000;

class HierarchyModel;
class HierarchyView;
class Viewport;

/// Opens the real window, and works it with the mouse and keys. It throws where a user would be stuck.
class Driver {
public:
    /// With `entities`, it opens them from scene.scene.json in its folder; without, a new scene.
    explicit Driver(const std::string& entities = {}, Schema features = builtinSchema(),
                    const Folder::Files& files = {});

    /// Fails the test if a dialog that was expected never opened, or one opened that was not.
    ~Driver();

    Document& document() { return window.host().document(); }
    /// What the panels show.
    EntitySource& source() { return *window.host().source(); }
    const World& world() { return source().world(); }
    HierarchyView& hierarchy() const;
    Viewport& viewport() const;

    /// The visible widget of that name, or null.
    template <class T = QWidget>
    T* shown(const QString& name = {}) const {
        layOut();
        for (T* widget : window.findChildren<T*>(name)) {
            if (widget->isVisible()) {
                return widget;
            }
        }
        return nullptr;
    }

    template <class T = QWidget>
    T& find(const QString& name = {}) const {
        T* widget = shown<T>(name);
        return widget != nullptr ? *widget
                                 : throw std::runtime_error("nothing shown is called " + name.toStdString());
    }

    /// The first text box of a field's editor.
    QLineEdit& box(const QString& field) const { return *find(field).findChild<QLineEdit*>(); }

    static void waitFor(const std::function<bool()>& condition,
                        const char* what = "what was waited for did not happen");
    void waitForAssets();
    void raise(const QString& dock) const;

    /// The console's lines, once it has caught up.
    Names console() const;

    /// The text of a label.
    std::string text(const QString& name) const;
    std::string idOf(const std::string& label);
    /// What is written for an entity at a path such as "active" or "mesh.source". Null if nothing is.
    Value written(const std::string& label, const QString& key);
    Names selectedLabels();

    static void click(QWidget& widget, QPoint place, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& name) const;
    static void drag(QWidget& widget, QPoint by, Qt::MouseButton button = Qt::LeftButton);
    /// Presses at the first point of the path, moves through the others, does `meanwhile` and lets go.
    static void stroke(QWidget& widget, const std::vector<QPoint>& path, Qt::KeyboardModifiers modifiers = {},
                       Qt::MouseButton button = Qt::LeftButton, const std::function<void()>& meanwhile = {});
    /// Unlike a stroke, it goes on while Qt's own event loop runs the drag.
    static void dragAndDrop(QWidget& from, QPoint start, QWidget& to, QPoint end);

    /// Where the editor's camera shows a point.
    QPoint pixelOf(const glm::vec3& point) const;

    void clickRow(const std::string& label, Qt::KeyboardModifiers modifiers = {});
    QRect rowOf(const std::string& label);
    void clickRowCheckbox(const std::string& label);
    /// Clicks through the menu bar, as in {"Entity", "Create", "Box"}.
    void choose(const QStringList& titles) const;
    static void chooseFrom(QMenu& open, const QStringList& titles);

    /// Clicks a button that opens a list, searches it, and takes the first match.
    void pick(const QString& button, const QString& words) const;

    static void press(const QKeySequence& keys);
    static void type(const QString& text);
    /// Clicks into one of the boxes of a field's editor, types and presses Enter.
    void enter(const QString& field, const QString& text, int box = 0) const;

    /// Queues what to do in the next dialog that opens.
    void expectDialog(std::function<void(QDialog&)> act);
    /// Presses the button with that text. `words` gets what the box said.
    void answer(const QString& button, std::string* words = nullptr);
    /// Types a path into a dialog and presses Enter.
    void answerWithPath(const fs::path& path);

    Folder folder;
    Schema schema;
    MainWindow window{schema};

private:
    static void layOut();
    void serveDialog();

    std::deque<std::function<void(QDialog&)>> answers_;
    QTimer dialogWatch_;
    bool surprised_ = false;
};

/// The ids of its rows, as in "a(b c) d".
std::string rowsOf(const HierarchyModel& model, const QModelIndex& parent = {});

} // namespace diorama
