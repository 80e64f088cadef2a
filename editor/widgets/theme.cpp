#include "editor/widgets/theme.h"

#include <QApplication>
#include <QCheckBox>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QPixmapCache>
#include <QRegularExpression>
#include <QSettings>
#include <QStyle>
#include <QSvgRenderer>
#include <QToolButton>

#include "engine/schema/recipe.h"

namespace diorama::theme {
namespace {

constexpr const char* kLightKey = "window/lightTheme";

struct NamedColor {
    const char* name;
    QRgb dark;
    QRgb light;
};

constexpr auto kColors = std::to_array<NamedColor>({
    {"window", 0x23262c, 0xeef0f3},    {"bar", 0x1c1e23, 0xe2e5ea},       {"card", 0x2a2d34, 0xfafbfc},
    {"field", 0x1a1c21, 0xffffff},     {"button", 0x363a43, 0xf6f7f9},    {"hover", 0x3d424c, 0xd7dbe2},
    {"row-hover", 0x2c3038, 0xe0e4ea}, {"selection", 0x2d4f86, 0xbcd4fa}, {"edge", 0x16181c, 0xcfd3da},
    {"rule", 0x3a3e47, 0xcfd3da},      {"border", 0x474c57, 0xb9bec8},    {"outline", 0x5b616d, 0x969dab},
    {"text", 0xdde1e8, 0x1f232b},      {"dim", 0x939aa7, 0x5b6270},       {"faint", 0x808794, 0x717886},
    {"disabled", 0x6b717c, 0x969dab},  {"accent", 0x4c8df6, 0x2a6fdb},    {"link", 0x86b5ff, 0x1d5fc4},
    {"tick", 0x3b76d6, 0x2a6fdb},      {"mixed", 0x4a5466, 0x8f9bb0},     {"good", 0x86cf63, 0x2e7d1e},
    {"warning", 0xe8b34b, 0x8f6000},   {"error", 0xf06a6a, 0xc62f2f},     {"warnings", 0x41382a, 0xfbefd0},
    {"errors", 0x45282b, 0xfbdcdc},    {"playing", 0x223b2a, 0xcdebd3},
});

QColor colorNamed(const QString& name, bool light) {
    const auto* found =
        std::ranges::find(kColors, name, [](const NamedColor& each) { return QString(each.name); });
    return found != kColors.end() ? QColor(light ? found->light : found->dark) : QColor();
}

QPalette paletteFor(bool light) {
    const auto named = [light](const char* name) { return colorNamed(name, light); };
    QPalette palette(named("button"), named("window"));
    palette.setColor(QPalette::Base, named("field"));
    palette.setColor(QPalette::AlternateBase, named("bar"));
    palette.setColor(QPalette::Highlight, named("selection"));
    palette.setColor(QPalette::Link, named("link"));
    palette.setColor(QPalette::PlaceholderText, named("faint"));

    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, named("text"));
        palette.setColor(QPalette::Disabled, role, named("disabled"));
    }
    return palette;
}

QString resourceText(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? QString(file.readAll()) : QString();
}

QString withEachReplaced(QString text, const QString& pattern,
                         const std::function<QColor(const QString&)>& colorFor) {
    const QRegularExpression expression(pattern);
    for (auto match = expression.match(text); match.hasMatch();
         match = expression.match(text, match.capturedStart() + 1)) {
        text.replace(match.capturedStart(), match.capturedLength(), colorFor(match.captured()).name());
    }
    return text;
}

void showTheme(bool light) {
    QApplication::setPalette(paletteFor(light));
    qApp->setStyleSheet(
        withEachReplaced(resourceText(":/style.qss"), "@[a-z-]+",
                         [light](const QString& name) { return colorNamed(name.mid(1), light); }));
}

/// Draws an SVG in whichever theme is on at that moment, so that no icon has to be replaced on a change.
class ThemedIcon final : public QIconEngine {
public:
    explicit ThemedIcon(QString file) : file_(std::move(file)) {}

    QIconEngine* clone() const override { return new ThemedIcon(file_); }

    void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(box.width(), box.height());
        const QRect square = QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, box);
        painter->drawPixmap(square,
                            pixmap(square.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const int side = std::min(size.width(), size.height());
        const QString key = QString("%1 %2 %3 %4").arg(file_).arg(side).arg(mode).arg(isLight());

        QPixmap drawn;
        if (side > 0 && !QPixmapCache::find(key, &drawn)) {
            drawn = QPixmap(side, side);
            drawn.fill(Qt::transparent);

            QPainter painter(&drawn);
            const auto recolored = [](const QString& hex) { return legible(QColor(hex)); };
            QSvgRenderer(withEachReplaced(resourceText(file_), "#[0-9a-f]{6}", recolored).toUtf8())
                .render(&painter);
            if (mode == QIcon::Disabled) {
                painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
                painter.fillRect(drawn.rect(), QColor(0, 0, 0, 85));
            }
            painter.end();
            QPixmapCache::insert(key, drawn);
        }
        return drawn;
    }

private:
    QString file_;
};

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

void apply() {
    QApplication::setStyle("Fusion");
    QApplication::setWindowIcon(QIcon(":/icons/diorama.svg"));

    if (QFontDatabase::hasFamily("Inter")) {
        QFont font("Inter");
        font.setPixelSize(13);
        QApplication::setFont(font);
    }

    showTheme(QSettings().value(kLightKey).toBool());
}

bool isLight() {
    return QGuiApplication::palette().window().color().lightnessF() > 0.5f;
}

void setLight(bool light) {
    QSettings().setValue(kLightKey, light);
    showTheme(light);
}

QColor legible(const QColor& color) {
    const float lightness = color.lightnessF();
    return isLight() ? QColor::fromHslF(color.hslHueF(), color.hslSaturationF() * 0.85f,
                                        std::clamp(1.05f - lightness, 0.25f, 0.42f))
                     : color;
}

QIcon icon(const QString& name) {
    const QString file = ":/icons/" + name + ".svg";
    return QFile::exists(file) ? QIcon(new ThemedIcon(file)) : QIcon();
}

QIcon icon(Severity severity) {
    return icon(nameOf(severity));
}

QIcon policyIcon(std::string_view policy) {
    const QIcon own = icon("policy-" + QString::fromStdString(std::string(policy)));
    return own.isNull() ? icon("policy") : own;
}

QIcon entityIcon(const Recipe& recipe) {
    // The first policy that builds on another says most about what the entity is.
    const auto telling = std::ranges::find_if(
        recipe.policies, [](const Policy* policy) { return !policy->requirements.empty(); });
    return policyIcon(recipe.policies.empty()
                          ? "none"
                          : (telling != recipe.policies.end() ? *telling : recipe.policies.back())->name);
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

QString plainTip(const QString& text) {
    // Qt wraps rich text into a narrow column, which suits only a long one.
    constexpr qsizetype kLongestLine = 80;
    const QString wrapping = text.size() > kLongestLine ? "pre-wrap" : "pre";
    return text.isEmpty() ? text
                          : "<p style=\"white-space: " + wrapping + "\">" + text.toHtmlEscaped() + "</p>";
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
