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

bool askForCommand(QWidget& parent, const QString& advice) {
    bool accepted = false;
    const QString command = QInputDialog::getText(
        &parent, QInputDialog::tr("Text Editor"),
        advice + '\n' +
            QInputDialog::tr(
                "Give the command that opens the file %f at the line %l, such as: code -g %f:%l"),
        QLineEdit::Normal, QSettings().value(kTextEditorKey).toString(), &accepted);

    if (accepted) {
        QSettings().setValue(kTextEditorKey, command.trimmed());
    }
    return accepted;
}

QString whyNoneStarted(const QFileInfo& file) {
    return QSettings().value(kTextEditorKey).toString().isEmpty()
               ? QInputDialog::tr("The desktop has no program for .%1 files.").arg(file.suffix())
               : QInputDialog::tr("The command below could not be started.");
}

} // namespace

void openInTextEditor(QWidget& parent, const QString& file, int line) {
    // A project can name any file, and the desktop would run some kinds.
    const QFileInfo real(QFileInfo(file).canonicalFilePath());
    if (!real.isFile() || (real.suffix() != "lua" && real.suffix() != "json")) {
        return;
    }

    while (!startTextEditor(real.filePath(), line) && askForCommand(parent, whyNoneStarted(real))) {
    }
}

bool askForTextEditor(QWidget& parent) {
    return askForCommand(parent, QInputDialog::tr("Without a command, the desktop chooses the program."));
}

} // namespace diorama
