#pragma once

#include "engine/schema/diagnostic.h"

#include <QDialogButtonBox>
#include <QMessageBox>

namespace diorama {

/// Buttons that accept or reject a dialog, as their roles say.
QDialogButtonBox* makeDialogButtons(QDialog& dialog, QDialogButtonBox::StandardButtons standard = {});

// These show their texts literally.

QMessageBox::StandardButton ask(QWidget& window, const QString& question, const QString& detail,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton usual);

void showMessage(QWidget& window, const QString& headline, const QString& detail = {});

/// The first few of them.
void showErrors(QWidget& window, const QString& headline, const Diagnostics& errors);

} // namespace diorama
