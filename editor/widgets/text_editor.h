#pragma once

#include <QString>

class QWidget;

namespace diorama {

/// Opens a .lua or .json file in the user's text editor, at a line if that editor can. Other files are left
/// alone.
void openInTextEditor(QWidget& parent, const QString& file, int line);

/// Lets the user say which program that is. False if they cancel.
bool askForTextEditor(QWidget& parent);

} // namespace diorama
