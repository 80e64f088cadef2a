#pragma once

#include <QList>
#include <QString>

class QWidget;

namespace diorama {

struct FolderQuestion {
    QString title;
    QString explanation;
    QString button;

    /// They stand below the folder, and still belong to the caller afterwards.
    QList<QWidget*> options;
};

/// The folder need not exist. Empty if the user cancels.
QString askForFolder(QWidget& parent, const FolderQuestion& question, const QString& suggestion);

} // namespace diorama
