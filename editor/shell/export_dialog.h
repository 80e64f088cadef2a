#pragma once

#include <QString>

class QWidget;

namespace diorama {

/// Asks where to export to; the folder need not exist. Empty if the user cancels.
QString askForExportFolder(QWidget& parent, const QString& suggestion);

} // namespace diorama
