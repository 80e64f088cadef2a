#include "editor/widgets/color_popup.h"

#include "editor/widgets/theme.h"
#include <QGuiApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScreen>
#include <QToolButton>

namespace diorama {
namespace {

constexpr int kPopupMargin = 10;
constexpr int kPopupInside = 200;

void paintChequers(QPainter& painter, const QRect& area) {
    constexpr int kSide = 7;
    painter.fillRect(area, QColor(200, 200, 200));
    for (int y = 0; y < area.height(); y += kSide) {
        for (int x = y / kSide % 2 * kSide; x < area.width(); x += 2 * kSide) {
            painter.fillRect(QRect(area.topLeft() + QPoint(x, y), QSize(kSide, kSide)) & area,
                             QColor(130, 130, 130));
        }
    }
}

void paintRamp(QPainter& painter, const QRect& area, const QPoint& end, const QList<QColor>& colors) {
    QLinearGradient ramp(area.topLeft(), end);
    for (qsizetype index = 0; index < colors.size(); ++index) {
        ramp.setColorAt(static_cast<double>(index) / static_cast<double>(colors.size() - 1), colors[index]);
    }
    painter.fillRect(area, ramp);
}

void paintKnob(QPainter& painter, const QRectF& area, double x, double y) {
    const QPointF centre(area.left() + area.width() * x, area.top() + area.height() * y);
    for (const auto& [ink, width] : {std::pair(Qt::black, 3.5), {Qt::white, 1.5}}) {
        painter.setPen(QPen(ink, width));
        painter.drawEllipse(centre, 5.5, 5.5);
    }
}

} // namespace

ColorPopup::ColorPopup(QWidget& anchor, const QColor& color)
    : QFrame(&anchor, Qt::Popup), alpha_(color.alphaF()), first_(color) {
    setAttribute(Qt::WA_DeleteOnClose);
    setAttribute(Qt::WA_NoMouseReplay);
    setProperty("role", "popup");
    setAccessibleName(tr("Colour"));
    setFixedSize(kPopupInside + 2 * kPopupMargin, 234);
    setMouseTracking(true);
    takeHsv(color);

    QToolButton* eyedropper = theme::iconButton("eyedropper", tr("Take a colour from the window"));
    eyedropper->setParent(this);
    eyedropper->setObjectName("colorEyedropper");
    eyedropper->setFocusPolicy(Qt::NoFocus);
    eyedropper->setGeometry(width() - kPopupMargin - 26, 200, 26, 24);
    connect(eyedropper, &QToolButton::clicked, this, &ColorPopup::startEyedropper);

    const QRect screen = anchor.screen()->availableGeometry();
    const QPoint below = anchor.mapToGlobal(anchor.rect().bottomLeft() + QPoint(0, 3));
    move(std::min(below.x(), screen.right() - width()),
         below.y() + height() < screen.bottom() ? below.y() : below.y() - height() - anchor.height() - 6);
    show();
}

QRect ColorPopup::squareArea() const {
    return {kPopupMargin, kPopupMargin, width() - 2 * kPopupMargin, 136};
}

QRect ColorPopup::hueArea() const {
    return {kPopupMargin, 156, width() - 2 * kPopupMargin, 14};
}

QRect ColorPopup::alphaArea() const {
    return hueArea().translated(0, 22);
}

void ColorPopup::paintEvent(QPaintEvent* event) {
    QFrame::paintEvent(event);
    QPainter painter(this);

    const QColor opaque = QColor::fromHsvF(hue_, saturation_, value_);
    paintRamp(painter, squareArea(), squareArea().topRight(), {Qt::white, QColor::fromHsvF(hue_, 1, 1)});
    paintRamp(painter, squareArea(), squareArea().bottomLeft(), {QColor(0, 0, 0, 0), Qt::black});
    paintRamp(painter, hueArea(), hueArea().topRight(),
              {Qt::red, Qt::yellow, Qt::green, Qt::cyan, Qt::blue, Qt::magenta, Qt::red});
    paintChequers(painter, alphaArea());
    paintRamp(painter, alphaArea(), alphaArea().topRight(),
              {QColor::fromHsvF(hue_, saturation_, value_, 0), opaque});

    const QRect before(kPopupMargin, 202, 84, 20);
    paintChequers(painter, before.adjusted(0, 0, before.width(), 0));
    painter.fillRect(before, first_);
    painter.fillRect(before.translated(before.width(), 0), color());

    painter.setRenderHint(QPainter::Antialiasing);
    paintKnob(painter, squareArea(), saturation_, 1 - value_);
    paintKnob(painter, hueArea(), hue_, 0.5);
    paintKnob(painter, alphaArea(), alpha_, 0.5);
}

void ColorPopup::mousePressEvent(QMouseEvent* event) {
    if (window_.isNull() && !rect().contains(event->pos())) {
        close();
        return;
    }

    for (const QRect& area : {squareArea(), hueArea(), alphaArea()}) {
        if (area.adjusted(-4, -4, 4, 4).contains(event->pos())) {
            held_ = area;
        }
    }
    follow(*event);
}

void ColorPopup::mouseMoveEvent(QMouseEvent* event) {
    follow(*event);
}

void ColorPopup::mouseReleaseEvent(QMouseEvent* /*event*/) {
    held_ = {};
    if (!window_.isNull()) {
        close();
    }
}

void ColorPopup::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        isChanged_ &= event->key() != Qt::Key_Escape;
        close();
    }
}

void ColorPopup::closeEvent(QCloseEvent* /*event*/) {
    if (!std::exchange(window_, {}).isNull()) {
        QGuiApplication::restoreOverrideCursor();
    }
    Q_EMIT ended(std::exchange(isChanged_, false) ? color().toRgb() : QColor());
}

void ColorPopup::takeHsv(const QColor& color) {
    // Grey has no hue.
    if (color.hsvHueF() >= 0) {
        hue_ = color.hsvHueF();
    }
    saturation_ = color.hsvSaturationF();
    value_ = color.valueF();
}

void ColorPopup::follow(const QMouseEvent& event) {
    const QPointF within = event.position() - held_.topLeft();
    const float x = std::clamp(static_cast<float>(within.x() / (held_.width() - 1)), 0.0f, 1.0f);

    if (!window_.isNull()) {
        const QPoint pixel = parentWidget()->window()->mapFromGlobal(event.globalPosition().toPoint()) *
                             window_.devicePixelRatio();
        takeHsv(window_.valid(pixel) ? window_.pixelColor(pixel) : color());
    } else if (held_ == squareArea()) {
        saturation_ = x;
        value_ = 1 - std::clamp(static_cast<float>(within.y() / (held_.height() - 1)), 0.0f, 1.0f);
    } else if (held_ == hueArea()) {
        hue_ = x;
    } else if (held_ == alphaArea()) {
        alpha_ = x;
    } else {
        return;
    }

    isChanged_ = true;
    update();
    Q_EMIT tried(color().toRgb());
}

void ColorPopup::startEyedropper() {
    if (window_.isNull()) {
        window_ = parentWidget()->window()->grab().toImage();
        QGuiApplication::setOverrideCursor(Qt::CrossCursor);
    }
}

} // namespace diorama
