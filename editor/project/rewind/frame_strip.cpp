#include "editor/project/rewind/frame_strip.h"

#include "editor/model/text.h"
#include "editor/widgets/theme.h"
#include <QHelpEvent>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace diorama {

namespace {

constexpr int kStripInset = 8;
constexpr int kLaneHeight = 6;
constexpr int kMarkReach = 4;
constexpr QColor kErrorMark{0xf0, 0x6a, 0x6a};
constexpr std::array kStripKeys{Qt::Key_Left, Qt::Key_Right, Qt::Key_Home, Qt::Key_End};

} // namespace

FrameStrip::FrameStrip(Rewind& rewind, CurrentSource& source) : rewind_(rewind), source_(source) {
    setObjectName("rewind.frames");
    setAccessibleName(tr("Frames"));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(3 * kLaneHeight + 10);
    setMinimumWidth(80);

    connect(&rewind, &Rewind::moved, this, qOverload<>(&QWidget::update));
    connect(&source, &CurrentSource::changed, this, &FrameStrip::findChanges);
    connect(&source, &CurrentSource::selectionChanged, this, &FrameStrip::findChanges);
}

void FrameStrip::findChanges() {
    if (const std::optional<Inquiry> inquiry = source_->inquiry()) {
        changes_ = inquiry->framesOfChanges(source_->current());
        std::ranges::sort(changes_);
        update();
    }
}

int FrameStrip::xOf(FrameNumber frame) const {
    const History& history = *rewind_.history();
    const double part = (static_cast<double>(frame) - history.firstFrame()) /
                        std::max(history.lastFrame() - history.firstFrame(), 1U);
    return kStripInset +
           static_cast<int>(std::lround(std::clamp(part, 0.0, 1.0) * (width() - 2 * kStripInset)));
}

FrameNumber FrameStrip::frameAt(int x) const {
    const History& history = *rewind_.history();
    const double part =
        std::clamp(static_cast<double>(x - kStripInset) / (width() - 2 * kStripInset), 0.0, 1.0);
    return history.firstFrame() +
           static_cast<FrameNumber>(std::llround(part * (history.lastFrame() - history.firstFrame())));
}

void FrameStrip::paintEvent(QPaintEvent* /*event*/) {
    const History* history = rewind_.history();
    if (history == nullptr) {
        return;
    }

    QPainter painter(this);
    painter.fillRect(rect().adjusted(kStripInset - 2, 3, 3 - kStripInset, -3), palette().base());
    const auto paintLane = [&](int lane, const QColor& color, const auto& frames) {
        int last = -1;
        for (const FrameNumber frame : frames) {
            if (frame >= history->firstFrame() && std::exchange(last, xOf(frame)) != xOf(frame)) {
                painter.fillRect(last - 1, 5 + lane * kLaneHeight, 3, kLaneHeight - 1, theme::legible(color));
            }
        }
    };
    paintLane(0, kErrorMark, std::views::keys(history->errors()));
    paintLane(1, theme::kWarning, std::views::keys(history->messages()));
    paintLane(2, theme::kAccent, changes_);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(hasFocus() ? theme::kAccent : palette().color(QPalette::Text));
    painter.drawRoundedRect(QRectF(xOf(rewind_.frame()) - 1.5, 0, 4, height()), 2, 2);
}

QString FrameStrip::tipAt(int x) const {
    QString tip = tr("Frame %1").arg(frameAt(x));
    for (const auto& [notes, words] : {std::pair(&rewind_.history()->errors(), tr("Error in frame %1: %2")),
                                       {&rewind_.history()->messages(), tr("Message in frame %1: %2")}}) {
        if (const auto note = notes->lower_bound(frameAt(x - kMarkReach));
            note != notes->end() && note->first <= frameAt(x + kMarkReach)) {
            tip += '\n' + words.arg(QString::number(note->first), toQt(note->second));
        }
    }
    return tip + '\n' +
           tr("Red marks are errors, yellow ones messages, and blue ones changes of the selected entity.");
}

bool FrameStrip::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && rewind_.history() != nullptr) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), theme::plainTip(tipAt(help->x())), this);
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride &&
        std::ranges::count(kStripKeys, static_cast<QKeyEvent*>(event)->key()) > 0) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void FrameStrip::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void FrameStrip::mouseMoveEvent(QMouseEvent* event) {
    if (rewind_.history() != nullptr && event->buttons().testFlag(Qt::LeftButton)) {
        rewind_.show(frameAt(event->pos().x()));
        setFocus();
    }
}

void FrameStrip::keyPressEvent(QKeyEvent* event) {
    const History* history = rewind_.history();
    const auto* key = std::ranges::find(kStripKeys, event->key());
    if (history == nullptr || key == kStripKeys.end()) {
        QWidget::keyPressEvent(event);
        return;
    }

    const FrameNumber now = rewind_.frame();
    std::array frames{std::max(now, 1U) - 1, now + 1, history->firstFrame(), history->lastFrame()};
    if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        const auto [first, after] = std::ranges::equal_range(changes_, now);
        frames[0] = first != changes_.begin() ? *(first - 1) : now;
        frames[1] = after != changes_.end() ? *after : now;
    }
    rewind_.show(frames.at(key - kStripKeys.begin()));
    setFocus();
}

} // namespace diorama
