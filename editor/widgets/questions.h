#pragma once

#include "engine/schema/diagnostic.h"

#include <QMessageBox>

namespace diorama {

// Both show their texts literally.

QMessageBox::StandardButton ask(QWidget& window, const QString& question, const QString& detail,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton usual);

/// The first few of them.
void showErrors(QWidget& window, const QString& headline, const Diagnostics& errors);

} // namespace diorama
