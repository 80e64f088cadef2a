#include "editor/panels/inspector/time_scrubber.h"

#include "editor/widgets/theme.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace diorama {
namespace {

constexpr int kSliderSteps = 1000;

} // namespace

TimeScrubber::TimeScrubber(EntitySource& source, std::string id, const ComponentType& type, const Field& time)
    : source_(&source), id_(std::move(id)), component_(type.name), time_(time),
      subject_(*type.field(time.timeline->subject)), choices_(new QComboBox),
      play_(theme::iconButton("play", tr("Play or pause the preview"))),
      stop_(theme::iconButton("stop", tr("End the preview"))), slider_(new QSlider(Qt::Horizontal)),
      readout_(theme::label({}, "dim")) {
    choices_->setObjectName("preview.choice");
    choices_->setAccessibleName(tr("What to preview"));
    choices_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    play_->setObjectName("preview.play");
    stop_->setObjectName("preview.stop");
    slider_->setObjectName("preview.time");
    slider_->setAccessibleName(tr("Time of the preview"));
    slider_->setMaximum(kSliderSteps);
    slider_->setSingleStep(kSliderSteps / 100);
    readout_->setWordWrap(false);

    QLabel* heading = theme::label(tr("Preview"), "dim");
    heading->setToolTip(tr("It changes nothing in the scene."));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 4, 4, 0);
    grid->setSpacing(2);
    grid->setColumnMinimumWidth(0, 80);
    grid->setColumnStretch(1, 1);
    grid->addWidget(heading, 0, 0);
    grid->addWidget(choices_, 0, 1);
    grid->addWidget(play_, 0, 2);
    grid->addWidget(stop_, 0, 3);
    grid->addWidget(readout_, 1, 0);
    grid->addWidget(slider_, 1, 1, 1, 3);

    ticker_.setInterval(16);
    connect(&ticker_, &QTimer::timeout, this, [this] {
        showAt(std::fmod(seconds_.value_or(0) + static_cast<float>(clock_.restart()) / 1000,
                         std::max(duration(), 1e-3f)));
    });
    connect(choices_, &QComboBox::activated, this, [this] { showAt(0); });
    connect(play_, &QToolButton::clicked, this, [this] { setPlaying(!ticker_.isActive()); });
    connect(stop_, &QToolButton::clicked, this, &TimeScrubber::end);
    connect(slider_, &QSlider::valueChanged, this, [this](int step) {
        setPlaying(false);
        showAt(duration() * static_cast<float>(step) / kSliderSteps);
    });
}

void TimeScrubber::refresh() {
    const World& world = source_->world();
    QStringList names;
    for (const std::string& name : subject_.options(world, world.find(id_))) {
        names << toQt(name);
    }

    const QString chosen =
        seconds_ ? choices_->currentText()
                 : toQt(source_->valueAt(id_, fieldPath(component_, subject_.name)).value.text());
    choices_->clear();
    choices_->addItems(names);
    choices_->setCurrentIndex(std::max(static_cast<int>(names.indexOf(chosen)), 0));
    setHidden(names.isEmpty());

    stop_->setEnabled(seconds_.has_value());
    if (seconds_) {
        showAt(*seconds_);
    } else {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(0);
        readout_->setText(tr("%1 s").arg(duration(), 0, 'f', 2));
    }
}

void TimeScrubber::hideEvent(QHideEvent* /*event*/) {
    end();
}

float TimeScrubber::duration() const {
    return time_.timeline->duration(source_->world(), source_->world().find(id_));
}

void TimeScrubber::showAt(float seconds) {
    seconds_ = seconds;
    source_->audition(id_, component_,
                      {{subject_.name, choices_->currentText().toStdString()}, {time_.name, seconds}});

    const QSignalBlocker quiet(slider_);
    slider_->setValue(static_cast<int>(std::lround(seconds / std::max(duration(), 1e-3f) * kSliderSteps)));
    readout_->setText(tr("%1 / %2").arg(seconds, 0, 'f', 2).arg(duration(), 0, 'f', 2));
    stop_->setEnabled(true);
}

void TimeScrubber::setPlaying(bool playing) {
    clock_.start();
    if (playing) {
        ticker_.start();
    } else {
        ticker_.stop();
    }
    play_->setIcon(theme::icon(playing ? "pause" : "play"));
}

void TimeScrubber::end() {
    setPlaying(false);
    if (std::exchange(seconds_, std::nullopt) && source_) {
        source_->audition(id_, component_, {});
        if (isVisible()) {
            refresh();
        }
    }
}

} // namespace diorama
