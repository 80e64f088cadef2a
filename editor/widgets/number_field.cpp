#include "editor/widgets/number_field.h"

#include "editor/widgets/theme.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace diorama {
namespace {

constexpr int kLaneWidth = 12;
constexpr int kPadding = 6;

} // namespace

NumberField::NumberField(const Field& field, QChar lane) : field_(field), lane_(lane) {
    // A click must not focus it yet, since the press may turn out to begin a drag.
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SizeHorCursor);
    setTextMargins(lane.isNull() ? 0 : kLaneWidth, 0, 0, 0);

    connect(this, &TextField::committed, this, [this](const QString& text) {
        if (const std::optional<Formula> formula = readFormula(text.toStdString())) {
            Q_EMIT typed(*formula);
        } else {
            refuse(tr("Write a number, a sum such as 2*3+1, a change such as +=5, or R(1,2) or L(1,2)."));
        }
    });
}

void NumberField::showNumber(std::optional<double> number) {
    number_ = number;
    mixed_ = false;
    setPlaceholderText(QString::fromStdString(field_.whenUnset));
    showDigits();
}

void NumberField::showMixed() {
    number_.reset();
    mixed_ = true;
    setPlaceholderText("—");
    showDigits();
}

bool NumberField::event(QEvent* event) {
    if (!drag_ || !drag_->started) {
        return TextField::event(event);
    }

    // Nothing else may happen in the middle of a drag, and whatever takes the mouse away cancels it.
    switch (event->type()) {
    case QEvent::KeyPress:
        if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            endDrag();
        }
        return true;
    case QEvent::ShortcutOverride:
    case QEvent::MouseButtonPress:
        event->accept();
        return true;
    case QEvent::MouseButtonRelease:
        if (static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton) {
            break;
        }
        endDrag();
        return true;
    case QEvent::ContextMenu:
    case QEvent::Hide:
    case QEvent::WindowDeactivate:
        endDrag();
        return true;
    default:
        break;
    }
    return TextField::event(event);
}

void NumberField::endDrag() {
    drag_.reset();
    releaseKeyboard();
    Q_EMIT dragEnded();
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (hasFocus() || event->button() != Qt::LeftButton) {
        TextField::mousePressEvent(event);
    } else {
        drag_ = {event->globalPosition().x(), mixed_ ? 0 : number_.value_or(clamped(field_.usual)), mixed_};
    }
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    if (!drag_) {
        if (hasFocus()) {
            TextField::mouseMoveEvent(event);
        }
        return;
    }

    const double pixels = event->globalPosition().x() - drag_->lastX;
    if (!drag_->started && std::abs(pixels) < 4) {
        return;
    }
    if (!std::exchange(drag_->started, true)) {
        if (auto* typing = qobject_cast<TextField*>(QApplication::focusWidget())) {
            typing->clearFocus();
        }
        grabKeyboard();
    }

    const double step = field_.step * (event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1);
    drag_->lastX += pixels;
    drag_->number = drag_->relative ? drag_->number + pixels * step : clamped(drag_->number + pixels * step);

    const double now = rounded(drag_->number, step);
    drag_->formula =
        drag_->relative ? shiftBy(now) : Formula([number = clamped(now)](double /*old*/) { return number; });
    Q_EMIT dragged(drag_->formula);
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
    if (!drag_) {
        TextField::mouseReleaseEvent(event);
    } else if (drag_->started) {
        const Formula formula = drag_->formula;
        endDrag();
        Q_EMIT typed(formula);
    } else {
        drag_.reset();
        setFocus(Qt::TabFocusReason);
    }
}

void NumberField::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down) {
        TextField::keyPressEvent(event);
        return;
    }

    commit();
    const double steps = event->key() == Qt::Key_Up ? 10 : -10;
    Q_EMIT typed(shiftBy(rounded(steps * field_.step, field_.step)));
    selectAll();
}

void NumberField::focusInEvent(QFocusEvent* event) {
    setCursor(Qt::IBeamCursor);
    showDigits();
    TextField::focusInEvent(event);
}

void NumberField::focusOutEvent(QFocusEvent* event) {
    TextField::focusOutEvent(event);
    setCursor(Qt::SizeHorCursor);
    showDigits();
}

void NumberField::paintEvent(QPaintEvent* event) {
    TextField::paintEvent(event);

    QPainter painter(this);
    const QRect inside = rect().adjusted(kPadding, 0, -kPadding, 0);

    if (number_ && field_.min && field_.max && *field_.max > *field_.min) {
        const double fraction = (*number_ - *field_.min) / (*field_.max - *field_.min);
        painter.fillRect(QRectF(3, height() - 3, (width() - 6) * fraction, 2), theme::kAccent.darker(130));
    }

    if (lane_.isNull()) {
        painter.setPen(theme::kDimText);
        painter.drawText(inside, Qt::AlignRight | Qt::AlignVCenter, QString::fromStdString(field_.unit));
        return;
    }

    QFont small = font();
    small.setPixelSize(10);
    small.setBold(true);
    painter.setFont(small);
    painter.setPen(theme::legible(theme::axisColor(lane_)));
    painter.drawText(inside, Qt::AlignLeft | Qt::AlignVCenter, lane_);
}

double NumberField::clamped(double number) const {
    return std::min(std::max(number, field_.min.value_or(number)), field_.max.value_or(number));
}

double NumberField::rounded(double number, double step) const {
    const double scale =
        field_.type == FieldType::Int ? 1 : std::pow(10, std::ceil(-std::log10(step) - 1e-9));
    return std::round(number * scale) / scale;
}

Formula NumberField::shiftBy(double amount) const {
    return Formula([this, amount](double old) { return clamped(std::round((old + amount) * 1e9) / 1e9); });
}

void NumberField::showDigits() {
    if (!number_) {
        showText({});
        return;
    }

    // At rest it shows what fits; in focus, every digit.
    const QString all = QString::fromStdString(Value(*number_).digits());
    const bool isLong = all.size() > 6 && std::abs(*number_) < 10000;
    const bool isSmall = std::abs(*number_) < 0.1;
    const double shown = isSmall ? std::round(*number_ * 1e4) / 1e4 + 0.0 : *number_;
    showText((isLong || isSmall) && !hasFocus() ? QString::number(shown, 'g', 4) : all);
}

} // namespace diorama
