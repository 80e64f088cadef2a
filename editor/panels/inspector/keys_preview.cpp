#include "editor/panels/inspector/keys_preview.h"

#include "editor/widgets/theme.h"
#include "engine/schema/describe.h"
#include <QPainter>

namespace diorama {
namespace {

/// Where a number lies between two others, from 0 to 1.
double fractionOf(float number, float low, float high) {
    return high > low ? (number - low) / (high - low) : 0.5;
}

void paintGradient(QPainter& painter, const QRectF& area, const Gradient& gradient) {
    QLinearGradient fill(area.topLeft(), area.topRight());
    for (const auto& [time, color] : gradient.stops) {
        const glm::vec4& rgba = color.rgba;
        fill.setColorAt(fractionOf(time, gradient.stops.front().time, gradient.stops.back().time),
                        QColor::fromRgbF(rgba.r, rgba.g, rgba.b, rgba.a));
    }
    painter.setBrush(fill);
    painter.drawRoundedRect(area, 4, 4);
}

void paintCurve(QPainter& painter, const QRectF& area, const Curve& curve) {
    const auto [lowest, highest] = std::ranges::minmax(curve.points, {}, &Curve::Point::value);

    QPolygonF line;
    painter.setBrush(theme::kAccent);
    for (const auto& [time, value] : curve.points) {
        line << QPointF(area.left() + area.width() * fractionOf(time, curve.points.front().time,
                                                                curve.points.back().time),
                        area.bottom() - area.height() * fractionOf(value, lowest.value, highest.value));
        painter.drawEllipse(line.back(), 3, 3);
    }
    painter.setPen(QPen(theme::kAccent, 1.5));
    painter.drawPolyline(line);
}

} // namespace

KeysPreview::KeysPreview(FieldType type) : type_(type) {
    setFixedHeight(type == FieldType::Curve ? 56 : 20);
}

void KeysPreview::showKeys(const Value& keys) {
    keys_ = keys;
    update();
}

void KeysPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(palette().base());
    painter.drawRoundedRect(rect(), 4, 4);

    if (keys_.items().empty()) {
        return;
    }
    if (type_ == FieldType::Curve) {
        paintCurve(painter, rect().adjusted(8, 8, -8, -8), curveField().write(keys_));
    } else {
        paintGradient(painter, rect(), gradientField().write(keys_));
    }
}

} // namespace diorama
