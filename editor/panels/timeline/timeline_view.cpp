#include "editor/panels/timeline/timeline_view.h"

#include "editor/widgets/theme.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>

namespace diorama {

namespace {

constexpr int kNamesWidth = 230;
constexpr int kRulerHeight = 22;
constexpr int kRowHeight = 22;
constexpr int kInset = 14;
constexpr int kKeyReach = 8;

/// Unless Ctrl is held, times snap to this.
constexpr double kTimeStep = 0.05;

/// None for a value that has no curve.
std::vector<double> lanesOf(const Value& value) {
    std::vector<double> lanes;
    for (const Value& lane : value.isList() ? value.items() : std::span(&value, 1)) {
        if (lane.isNumber()) {
            lanes.push_back(lane.number());
        }
    }
    return lanes;
}

double snappedTime(double seconds, Qt::KeyboardModifiers modifiers) {
    return roundedTime(modifiers.testFlag(Qt::ControlModifier) ? seconds
                                                               : std::round(seconds / kTimeStep) * kTimeStep);
}

QColor laneColor(std::size_t lane, std::size_t count) {
    return theme::legible(count > 1 && lane < 3 ? theme::axisColor(QChar('X' + static_cast<int>(lane)))
                                                : theme::kAccent);
}

} // namespace

TimelineView::TimelineView(CurrentSource& source) : source_(source) {
    setObjectName("keys");
    setAccessibleName(tr("Keys"));
    setFocusPolicy(Qt::StrongFocus);
}

const Timeline* TimelineView::timeline() const {
    return source_->world().get<Timeline>(source_->world().find(id_));
}

bool TimelineView::showsCurves() const {
    return wantsCurves_ && timeline() != nullptr && row_ < timeline()->tracks.size();
}

void TimelineView::setTimeline(const std::string& id) {
    if (std::exchange(id_, id) != id) {
        row_ = 0;
        selected_.reset();
        drag_.reset();
    }
    refresh();
}

void TimelineView::setTime(float seconds) {
    time_ = seconds;
    update();
}

void TimelineView::setShowsCurves(bool shows) {
    wantsCurves_ = shows;
    refresh();
}

void TimelineView::select(const KeyPlace& place) {
    row_ = place.row;
    selected_ = place;
    refresh();
    Q_EMIT selectionChanged();
}

void TimelineView::refresh() {
    if (!drag_ && !isScrubbing_ && timeline() != nullptr) {
        fit();
    }
    update();
}

void TimelineView::fit() {
    const KeySheet sheet(*source_, id_);
    setMinimumHeight(kRulerHeight + kRowHeight * static_cast<int>(sheet.eventRow() + 1));
    row_ = std::min(row_, sheet.eventRow());
    if (selected_ && sheet.keyAt(*selected_).isNull()) {
        selected_.reset();
    }

    // With room to go on beyond the end.
    span_ = std::max(2.0, std::ceil(std::max(timeline()->duration(), time_) * 1.3));
    std::vector<double> values;
    for (const Value& key : sheet.keysOf(row_)) {
        std::ranges::copy(lanesOf(key["value"]), std::back_inserter(values));
    }
    const auto [least, most] =
        values.empty() ? std::ranges::min_max_result<double>{0, 1} : std::ranges::minmax(values);
    const double margin = most > least ? (most - least) / 5 : 1;
    lowest_ = least - margin;
    highest_ = most + margin;
}

QPoint TimelineView::placeOf(std::size_t row, double seconds) const {
    const int room = width() - kNamesWidth - 2 * kInset;
    return {kNamesWidth + kInset +
                static_cast<int>(std::lround(std::clamp(seconds / span_, -1.0, 100.0) * room)),
            kRulerHeight + kRowHeight * static_cast<int>(row) + kRowHeight / 2};
}

double TimelineView::timeAt(int x) const {
    return span_ * (x - kNamesWidth - kInset) / std::max(width() - kNamesWidth - 2 * kInset, 1);
}

double TimelineView::yOf(double value) const {
    return kRulerHeight +
           std::clamp((highest_ - value) / (highest_ - lowest_), -10.0, 10.0) * (height() - kRulerHeight);
}

QPoint TimelineView::curvePlaceOf(const Value& key, std::size_t lane) const {
    return {placeOf(0, key["time"].number()).x(), static_cast<int>(yOf(lanesOf(key["value"]).at(lane)))};
}

void TimelineView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (timeline() == nullptr) {
        painter.setPen(theme::kDimText);
        painter.drawText(rect(), Qt::AlignCenter, tr("Select an entity that has the policy 'timeline'."));
        return;
    }

    const KeySheet sheet(*source_, id_);
    paintRuler(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRows(painter, sheet);
    if (showsCurves()) {
        paintCurves(painter, sheet);
    }

    const int playhead = placeOf(0, time_).x();
    painter.fillRect(playhead, 0, 1, height(), theme::legible(theme::kWarning));
    painter.fillRect(playhead - 4, 0, 9, 6, theme::legible(theme::kWarning));
}

void TimelineView::paintRuler(QPainter& painter) const {
    QColor faint = theme::kDimText;
    faint.setAlpha(45);
    const int end = placeOf(0, timeline()->duration()).x();
    painter.fillRect(end, kRulerHeight, width() - end, height(), faint);
    painter.fillRect(kNamesWidth, 0, 1, height(), faint);
    painter.fillRect(0, kRulerHeight - 1, width(), 1, faint);

    const double least = timeAt(kNamesWidth + kInset + 60);
    const double power = std::pow(10, std::floor(std::log10(least)));
    constexpr std::array kRoundSteps{1.0, 2.0, 5.0, 10.0};
    const double step = power * *std::lower_bound(kRoundSteps.begin(), kRoundSteps.end() - 1, least / power);
    painter.setPen(theme::kDimText);
    for (int tick = 0; tick * step <= span_; ++tick) {
        const int x = placeOf(0, tick * step).x();
        painter.fillRect(x, 4, 1, height(), faint);
        painter.drawText(x + 4, kRulerHeight - 7, QString::number(tick * step));
    }
}

void TimelineView::paintRows(QPainter& painter, const KeySheet& sheet) const {
    const World& world = source_->world();
    const std::vector<TimelineTrack>& tracks = timeline()->tracks;

    for (std::size_t row = 0; row <= sheet.eventRow(); ++row) {
        const QRect cell(0, placeOf(row, 0).y() - kRowHeight / 2, kNamesWidth, kRowHeight);
        if (row == row_) {
            painter.fillRect(cell, palette().highlight());
        }

        QString name = tr("Events");
        QColor color = palette().color(row == row_ ? QPalette::HighlightedText : QPalette::Text);
        if (row < tracks.size()) {
            const Entity target = world.find(tracks[row].target.id.empty() ? id_ : tracks[row].target.id);
            name = (target ? toQt(world.label(target)) : tr("(gone)")) + "  " + toQt(tracks[row].field);
            if (!BoundTrack::bind(world, world.find(id_), tracks[row])) {
                color = theme::legible(theme::kWarning);
            }
        }
        painter.setPen(color);
        painter.drawText(cell.adjusted(8, 0, -4, 0), Qt::AlignVCenter,
                         fontMetrics().elidedText(name, Qt::ElideMiddle, kNamesWidth - 12));

        if (showsCurves()) {
            continue;
        }

        const std::vector<Value> keys = sheet.keysOf(row);
        for (std::size_t index = 0; index < keys.size(); ++index) {
            const QPoint place = placeOf(row, keys[index]["time"].number());
            paintKey(painter, place, theme::legible(theme::kAccent), selected_ == KeyPlace{row, index});
            painter.setPen(theme::kDimText);
            painter.drawText(place + QPoint(10, 4), toQt(keys[index]["name"].text()));
        }
    }
}

void TimelineView::paintCurves(QPainter& painter, const KeySheet& sheet) const {
    const World& world = source_->world();
    const Result<BoundTrack> track = BoundTrack::bind(world, world.find(id_), timeline()->tracks[row_]);
    painter.setClipRect(kNamesWidth, kRulerHeight, width(), height());

    std::vector<QPolygonF> curves;
    for (int x = kNamesWidth; x < width() && track; x += 2) {
        const std::vector<double> lanes = lanesOf(
            track->field().encode(track->valueAt(static_cast<float>(timeAt(x))).value_or(FieldValue())));
        curves.resize(std::max(curves.size(), lanes.size()));
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            curves[lane] << QPointF(x, yOf(lanes[lane]));
        }
    }
    for (std::size_t lane = 0; lane < curves.size(); ++lane) {
        painter.setPen(QPen(laneColor(lane, curves.size()), 1.5));
        painter.drawPolyline(curves[lane]);
    }

    const std::vector<Value> keys = sheet.keysOf(row_);
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const std::size_t count = lanesOf(keys[index]["value"]).size();
        for (std::size_t lane = 0; lane < count; ++lane) {
            paintKey(painter, curvePlaceOf(keys[index], lane), laneColor(lane, count),
                     selected_ == KeyPlace{row_, index});
        }
    }

    painter.setPen(theme::kDimText);
    painter.drawText(QRect(0, kRulerHeight, width() - 6, height() - kRulerHeight),
                     Qt::AlignRight | Qt::AlignTop,
                     curves.empty() ? tr("This field has no numbers.") : QString::number(highest_, 'g', 3));
    painter.drawText(QRect(0, kRulerHeight, width() - 6, height() - kRulerHeight),
                     Qt::AlignRight | Qt::AlignBottom,
                     curves.empty() ? QString() : QString::number(lowest_, 'g', 3));
    painter.setClipping(false);
}

void TimelineView::paintKey(QPainter& painter, QPoint place, const QColor& color, bool isSelected) const {
    painter.setPen(isSelected ? QPen(palette().color(QPalette::Text), 2) : QPen(Qt::NoPen));
    painter.setBrush(color);
    painter.drawPolygon(
        QPolygon({place + QPoint(0, -6), place + QPoint(6, 0), place + QPoint(0, 6), place + QPoint(-6, 0)}));
}

void TimelineView::mousePressEvent(QMouseEvent* event) {
    if (timeline() == nullptr || event->button() != Qt::LeftButton) {
        return;
    }

    const QPoint place = event->pos();
    const bool isInRuler = place.y() < kRulerHeight;
    if (!isInRuler && (!showsCurves() || place.x() < kNamesWidth)) {
        row_ = std::min<std::size_t>((place.y() - kRulerHeight) / kRowHeight, timeline()->tracks.size());
    }
    if (!isInRuler) {
        selected_.reset();
        refresh();
        grabKeyAt(place);
        Q_EMIT selectionChanged();
    }

    isScrubbing_ = !drag_ && place.x() >= kNamesWidth;
    mouseMoveEvent(event);
}

void TimelineView::grabKeyAt(QPoint place) {
    const KeySheet sheet(*source_, id_);
    const std::vector<Value> keys = sheet.keysOf(row_);
    int least = kKeyReach + 1;
    const auto consider = [&](QPoint key, std::size_t index, std::optional<std::size_t> lane) {
        if (const int distance = (key - place).manhattanLength(); distance < least) {
            least = distance;
            selected_ = KeyPlace{row_, index};
            drag_ = Drag{sheet, *selected_, lane, place};
        }
    };

    for (std::size_t index = 0; index < keys.size(); ++index) {
        if (!showsCurves()) {
            consider({placeOf(row_, keys[index]["time"].number()).x(), place.y()}, index, std::nullopt);
        }
        for (std::size_t lane = 0; showsCurves() && lane < lanesOf(keys[index]["value"]).size(); ++lane) {
            consider(curvePlaceOf(keys[index], lane), index, lane);
        }
    }
}

void TimelineView::mouseMoveEvent(QMouseEvent* event) {
    if (isScrubbing_) {
        Q_EMIT scrubbed(
            static_cast<float>(snappedTime(std::min(timeAt(event->pos().x()), span_), event->modifiers())));
    }

    const QPoint moved = drag_ ? event->pos() - drag_->pressedAt : QPoint();
    if (!drag_ || (!drag_->moved && moved.manhattanLength() < 4)) {
        return;
    }

    Value key = drag_->start.keyAt(drag_->place);
    if (std::abs(moved.x()) >= 4) {
        key = key.with("time", snappedTime(key["time"].number() + timeAt(event->pos().x()) -
                                               timeAt(drag_->pressedAt.x()),
                                           event->modifiers()));
    }
    if (drag_->lane) {
        const double perPixel = (highest_ - lowest_) / (height() - kRulerHeight);
        const double digits = std::pow(10, -std::floor(std::log10(perPixel)));
        const std::vector<double> numbers = lanesOf(key["value"]);
        std::vector<Value> lanes(numbers.begin(), numbers.end());
        lanes[*drag_->lane] = std::round((numbers[*drag_->lane] - moved.y() * perPixel) * digits) / digits;
        key = key.with("value", key["value"].isList() ? Value::list(std::move(lanes)) : lanes.front());
    }

    source_->preview({});
    drag_->moved = drag_->start;
    drag_->moved->replace(drag_->place, key);
    source_->preview(drag_->moved->edits());
}

void TimelineView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    isScrubbing_ = false;
    if (std::optional<Drag> drag = std::exchange(drag_, std::nullopt); drag && drag->moved) {
        source_->preview({});
        const KeyPlace place = drag->moved->sort(drag->place);
        source_->submit({tr("Move a Key"), drag->moved->edits()});
        select(place);
    }
    refresh();
}

void TimelineView::mouseDoubleClickEvent(QMouseEvent* event) {
    mousePressEvent(event);
    if (std::exchange(isScrubbing_, false) && event->pos().y() >= kRulerHeight) {
        Q_EMIT keyWanted(row_, time_);
    }
}

bool TimelineView::event(QEvent* event) {
    // Delete would otherwise take the entity.
    if (event->type() == QEvent::ShortcutOverride &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Delete) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void TimelineView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Delete && !drag_) {
        Q_EMIT deletionWanted();
    } else if (event->key() == Qt::Key_Escape && drag_) {
        drag_.reset();
        source_->preview({});
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace diorama
