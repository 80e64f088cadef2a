#include "editor/widgets/text_editor.h"

#include <QDesktopServices>
#include <QFileInfo>
#include <QInputDialog>
#include <QProcess>
#include <QSettings>
#include <QUrl>

namespace diorama {
namespace {

constexpr const char* kTextEditorKey = "textEditor";

bool startTextEditor(const QString& file, int line) {
    QStringList words = QProcess::splitCommand(QSettings().value(kTextEditorKey).toString());
    if (words.isEmpty()) {
        return QDesktopServices::openUrl(QUrl::fromLocalFile(file));
    }

    if (words.filter("%f").isEmpty()) {
        words << "%f";
    }
    words.replaceInStrings("%l", QString::number(std::max(line, 1))).replaceInStrings("%f", file);
    return QProcess::startDetached(words.front(), words.mid(1));
}

} // namespace

void openInTextEditor(QWidget& parent, const QString& file, int line) {
    // A project can name any file, and the desktop would run some kinds.
    const QFileInfo real(QFileInfo(file).canonicalFilePath());
    if (!real.isFile() || (real.suffix() != "lua" && real.suffix() != "json")) {
        return;
    }

    while (!startTextEditor(real.filePath(), line) && askForTextEditor(parent)) {
    }
}

bool askForTextEditor(QWidget& parent) {
    bool accepted = false;
    const QString command = QInputDialog::getText(
        &parent, QInputDialog::tr("Text Editor"),
        QInputDialog::tr("The command that opens the file %f at the line %l, such as: code -g %f:%l\nLeave "
                         "it empty to use the desktop's own choice."),
        QLineEdit::Normal, QSettings().value(kTextEditorKey).toString(), &accepted);

    if (accepted) {
        QSettings().setValue(kTextEditorKey, command.trimmed());
    }
    return accepted;
}

} // namespace diorama
