#pragma once

#include <QString>

class QWidget;

namespace diorama {

struct FolderQuestion {
    QString title;
    QString explanation;
    QString button;
};

/// The folder need not exist. Empty if the user cancels.
QString askForFolder(QWidget& parent, const FolderQuestion& question, const QString& suggestion);

} // namespace diorama
