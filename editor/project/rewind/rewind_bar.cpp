#include "editor/project/rewind/rewind_bar.h"

#include "editor/project/rewind/frame_strip.h"
#include "editor/widgets/theme.h"
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace diorama {

QWidget* makeRewindBar(Rewind& rewind, CurrentSource& source) {
    auto* bar = new QWidget;
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(2, 3, 6, 3);
    row->setSpacing(6);
    row->addWidget(new FrameStrip(rewind, source), 1);

    QLabel* status = theme::label({}, "dim");
    status->setObjectName("rewind.status");
    status->setWordWrap(false);
    status->setFixedSize(status->fontMetrics().boundingRect(Rewind::tr("Frame %1").arg("0000000")).size());
    row->addWidget(status);

    const auto addButton = [&](const char* name, const QString& text, const QString& tip,
                               void (Rewind::*act)()) {
        auto* button = new QPushButton(text);
        button->setObjectName(name);
        button->setToolTip(tip);
        QObject::connect(button, &QPushButton::clicked, &rewind, act);
        row->addWidget(button);
        return button;
    };
    QWidget* resume = addButton(
        "rewind.resume", Rewind::tr("Resume From Here"),
        Rewind::tr("Play again up to this frame, with today's scripts and values, and go on from there"),
        &Rewind::resumeFromHere);
    QWidget* now = addButton("rewind.now", Rewind::tr("Back to Now"), Rewind::tr("Show the paused game"),
                             &Rewind::backToNow);

    bar->hide();
    QObject::connect(&rewind, &Rewind::moved, bar, [=, &rewind] {
        bar->setVisible(rewind.history() != nullptr);
        status->setText(Rewind::tr("Frame %1").arg(rewind.frame()));
        resume->setEnabled(rewind.isInPast());
        now->setEnabled(rewind.isInPast());
    });
    return bar;
}

} // namespace diorama
