#include "editor/widgets/folder_dialog.h"

#include "editor/widgets/questions.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace diorama {

QString askForFolder(QWidget& parent, const FolderQuestion& question, const QString& suggestion) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(question.title);
    dialog.setMinimumWidth(520);

    auto* folder = new QLineEdit(suggestion);
    folder->setAccessibleName(QDialog::tr("Folder"));
    folder->selectAll();

    auto* browse = new QPushButton(QDialog::tr("&Browse…"));
    browse->setAutoDefault(false);
    QObject::connect(browse, &QPushButton::clicked, &dialog, [&] {
        if (const QString chosen =
                QFileDialog::getExistingDirectory(&dialog, {}, QFileInfo(folder->text()).path());
            !chosen.isEmpty()) {
            folder->setText(chosen);
        }
    });

    QDialogButtonBox* buttons = makeDialogButtons(dialog, QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(question.button);

    auto* row = new QHBoxLayout;
    row->addWidget(folder);
    row->addWidget(browse);

    auto* column = new QVBoxLayout(&dialog);
    column->setSpacing(12);
    column->addWidget(theme::label(question.explanation));
    column->addLayout(row);
    for (QWidget* option : question.options) {
        column->addWidget(option);
    }
    column->addWidget(buttons);

    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    for (QWidget* option : question.options) {
        option->setParent(nullptr);
    }
    if (!isAccepted || folder->text().trimmed().isEmpty()) {
        return {};
    }

    const QString typed = folder->text().trimmed();
    return typed.startsWith("~/") ? QDir::home().filePath(typed.mid(2))
                                  : QFileInfo(suggestion).dir().absoluteFilePath(typed);
}

} // namespace diorama
