#include "editor/widgets/theme.h"

#include <QApplication>
#include <QCheckBox>
#include <QFile>
#include <QFontDatabase>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QStyle>
#include <QToolButton>

namespace diorama::theme {
namespace {

/// Qt greys a disabled icon, which leaves a grey one as it was, and tints a selected one into the selection.
class FadingStyle final : public QProxyStyle {
public:
    using QProxyStyle::QProxyStyle;

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap,
                                const QStyleOption* /*option*/) const override {
        if (mode != QIcon::Disabled) {
            return pixmap;
        }

        QPixmap faded = pixmap;
        QPainter painter(&faded);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
        painter.fillRect(faded.rect(), QColor(0, 0, 0, 85));
        painter.end();
        return faded;
    }
};

QPalette darkPalette() {
    QPalette palette(QColor(0x33, 0x37, 0x3f), QColor(0x23, 0x26, 0x2c));
    palette.setColor(QPalette::Base, QColor(0x1a, 0x1c, 0x21));
    palette.setColor(QPalette::AlternateBase, QColor(0x20, 0x23, 0x28));
    palette.setColor(QPalette::Highlight, QColor(0x2d, 0x4f, 0x86));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, kAccent.lighter(125));
    palette.setColor(QPalette::PlaceholderText, kDimText);

    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, kText);
        palette.setColor(QPalette::Disabled, role, kDimText.darker(120));
    }
    return palette;
}

} // namespace

QColor axisColor(QChar axis) {
    switch (axis.toLatin1()) {
    case 'X':
        return {0xf0, 0x6a, 0x6a};
    case 'Y':
        return {0x86, 0xcf, 0x63};
    case 'Z':
        return {0x62, 0xa0, 0xf8};
    default:
        return kDimText.lighter(125);
    }
}

void apply(QApplication& application) {
    QApplication::setStyle(new FadingStyle("Fusion"));
    QApplication::setPalette(darkPalette());
    QApplication::setWindowIcon(icon("diorama"));

    if (QFontDatabase::hasFamily("Inter")) {
        QFont font("Inter");
        font.setPixelSize(13);
        QApplication::setFont(font);
    }

    if (QFile sheet(":/dark.qss"); sheet.open(QFile::ReadOnly)) {
        application.setStyleSheet(sheet.readAll());
    }
}

QIcon icon(const QString& name) {
    const QString file = ":/icons/" + name + ".svg";
    return QFile::exists(file) ? QIcon(file) : QIcon();
}

QIcon icon(Severity severity) {
    return icon(nameOf(severity));
}

QIcon policyIcon(std::string_view policy) {
    const QIcon own = icon("policy-" + QString::fromStdString(std::string(policy)));
    return own.isNull() ? icon("policy") : own;
}

QToolButton* iconButton(const QString& iconName, const QString& tip) {
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setIconSize({14, 14});
    button->setToolTip(tip);
    button->setAccessibleName(tip);
    button->setAutoRaise(true);
    return button;
}

void attachMenu(QToolButton& button, QMenu& menu) {
    button.setMenu(&menu);
    button.setPopupMode(QToolButton::InstantPopup);

    // The pointer leaves the button while the menu has it, and Qt would keep the button lit.
    QObject::connect(&menu, &QMenu::aboutToHide, &button,
                     [&button] { button.setAttribute(Qt::WA_UnderMouse, false); });
}

QLabel* label(const QString& text, const char* role) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setProperty("role", role);
    return label;
}

void showFlag(QCheckBox& box, std::optional<bool> on) {
    box.setCheckState(!on ? Qt::PartiallyChecked : (*on ? Qt::Checked : Qt::Unchecked));
    box.setTristate(!on);
}

void setRole(QWidget& widget, const char* role) {
    if (widget.property("role").toString() != role) {
        widget.setProperty("role", role);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
        widget.update();
    }
}

} // namespace diorama::theme
