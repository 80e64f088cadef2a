#include "editor/widgets/questions.h"

#include "editor/model/text.h"

#include <QPushButton>

namespace diorama {

QDialogButtonBox* makeDialogButtons(QDialog& dialog, QDialogButtonBox::StandardButtons standard) {
    auto* buttons = new QDialogButtonBox(standard);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

QMessageBox::StandardButton ask(QWidget& window, const QString& question, const QString& detail,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::Warning, QObject::tr("Diorama"), question, buttons, &window);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText("<p>" + detail.toHtmlEscaped().replace('\n', "<br>") + "</p>");
    box.setDefaultButton(usual);
    if (QAbstractButton* discard = box.button(QMessageBox::Discard)) {
        discard->setText(QObject::tr("&Don't Save"));
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void showMessage(QWidget& window, const QString& headline, const QString& detail) {
    ask(window, headline, detail, QMessageBox::Ok, QMessageBox::Ok);
}

void showErrors(QWidget& window, const QString& headline, const Diagnostics& errors) {
    constexpr std::ptrdiff_t kMostErrorsShown = 6;

    QStringList lines;
    for (const Diagnostic& error : std::span(errors).first(std::min(std::ssize(errors), kMostErrorsShown))) {
        lines << toQt(error.text());
    }
    if (std::ssize(errors) > kMostErrorsShown) {
        lines << QObject::tr("and %1 more").arg(std::ssize(errors) - kMostErrorsShown);
    }
    showMessage(window, headline, lines.join("\n\n"));
}

} // namespace diorama
