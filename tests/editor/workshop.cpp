#include "tests/editor/workshop.h"

#include "editor/model/selected.h"
#include "editor/panels/assets/asset_model.h"
#include <QComboBox>
#include <QDialogButtonBox>
#include <QPushButton>

namespace diorama {
namespace {

Folder::Files asProject(Folder::Files files) {
    files.emplace("diorama.json", "{}");
    return files;
}

} // namespace

Workshop::Workshop(const std::string& entities, Folder::Files files)
    : Driver(entities, builtinSchema(), asProject(std::move(files))) {
    viewport().setCamera({});
    viewport().setFocus();
}

void Workshop::moveTo(const glm::vec3& point) const {
    QTest::mouseMove(window.windowHandle(), viewport().mapTo(&window, pixelOf(point)));
}

void Workshop::clickAt(const glm::vec3& point) const {
    moveTo(point);
    click(viewport(), pixelOf(point));
}

void Workshop::dragThrough(const std::vector<glm::vec3>& points, Qt::KeyboardModifiers modifiers,
                           const std::function<void()>& meanwhile) const {
    std::vector<QPoint> path;
    std::ranges::transform(points, std::back_inserter(path),
                           [&](const glm::vec3& point) { return pixelOf(point); });
    stroke(viewport(), path, modifiers, Qt::LeftButton, meanwhile);
}

void Workshop::turnWheelAt(const glm::vec3& point, int notches) const {
    QWheelEvent wheel(pixelOf(point), {}, {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&viewport(), &wheel);
}

void Workshop::chooseIn(const QWidget& form, const QString& field, const QString& text) {
    QApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    QComboBox& choice = *form.findChild<QWidget*>("parameters." + field)->findChild<QComboBox*>();
    click(choice, choice.rect().center());
    type(text);
    press(Qt::Key_Return);
}

void Workshop::arrange(const QString& title, const std::map<QString, QString>& typed) {
    const auto isDone = std::make_shared<bool>(false);
    expectDialog([=](QDialog& dialog) {
        for (const auto& [field, text] : typed) {
            QLineEdit& line = *dialog.findChild<QWidget*>("parameters." + field)->findChild<QLineEdit*>();
            click(line, line.rect().center());
            press(QKeySequence::SelectAll);
            type(text);
        }
        QWidget& accept = *dialog.findChild<QDialogButtonBox*>()->buttons().front();
        click(accept, accept.rect().center());
        *isDone = true;
    });
    choose({"Entity", "Arrange", title});
    waitFor([&] { return *isDone && QApplication::activeWindow() == &window; });
}

QPoint Workshop::tileOf(const std::string& path) const {
    return tiles().visualRect(static_cast<AssetModel*>(tiles().model())->indexOf(path)).center();
}

void Workshop::clickTile(const std::string& path) {
    click(*tiles().viewport(), tileOf(path));
}

Aabb Workshop::boundsOf(const std::string& label) {
    return boundsWithDescendants(world(), world().find(idOf(label)));
}

} // namespace diorama
