#pragma once

#include "engine/schema/diagnostic.h"

#include <QColor>
#include <QIcon>

class QCheckBox;
class QLabel;
class QMenu;
class QToolButton;

namespace diorama {
struct Recipe;
}

namespace diorama::theme {

/// For text over the viewport's picture, which has no theme.
inline constexpr QColor kText{0xdd, 0xe1, 0xe8};

/// The dark ground behind that text, and round handles.
constexpr QColor plate(int alpha = 255) {
    return {20, 22, 26, alpha};
}

// These can be read in both themes.
inline constexpr QColor kDimText{0x78, 0x7f, 0x8c};
inline constexpr QColor kAccent{0x4c, 0x8d, 0xf6};

/// Use it through `legible`.
inline constexpr QColor kWarning{0xe8, 0xb3, 0x4b};

/// X, Y, Z, and grey for any other.
QColor axisColor(QChar axis);

/// Gives the application its look, in the theme that the user chose last.
void apply();

bool isLight();
void setLight(bool light);

/// A colour that was made for a dark ground, as the present theme needs it.
QColor legible(const QColor& color);

/// One of the editor's own. It is null if there is no such icon.
QIcon icon(const QString& name);
QIcon icon(Severity severity);

/// The icon of a policy, or a general one.
QIcon policyIcon(std::string_view policy);
QIcon entityIcon(const Recipe& recipe);

QToolButton* iconButton(const QString& iconName, const QString& tip);

/// Has a click on the button open the menu.
void attachMenu(QToolButton& button, QMenu& menu);

/// A label that shows its text literally and wraps it. `role` picks its look in the style sheet.
QLabel* label(const QString& text, const char* role = "");

/// A tooltip that shows its text literally. Qt would take markup in a plain one for rich text.
QString plainTip(const QString& text);

/// Shows on, off, or with no value that entities differ. A click then turns it on.
void showFlag(QCheckBox& box, std::optional<bool> on);

/// Changes the look that the style sheet gives a widget.
void setRole(QWidget& widget, const char* role);

} // namespace diorama::theme
