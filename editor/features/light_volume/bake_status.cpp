#include "editor/features/light_volume/bake_status.h"

#include "editor/features/light_volume/background_baker.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

namespace diorama {

namespace {

class BakeStatus final : public QWidget {
public:
    explicit BakeStatus(CurrentSource& source) : source_(source), baker_(source) {
        setObjectName("bake");
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        text_->setObjectName("bake.text");
        text_->setWordWrap(false);
        button_->setObjectName("bake.button");
        bar_->setTextVisible(false);
        bar_->setFixedWidth(120);

        auto* row = new QHBoxLayout(this);
        row->setContentsMargins(0, 0, 6, 0);
        row->addWidget(text_);
        row->addWidget(bar_);
        row->addWidget(button_);

        ticking_.setInterval(100);
        connect(&ticking_, &QTimer::timeout, this,
                [this] { bar_->setValue(static_cast<int>(baker_.progress() * 100)); });
        connect(&baker_, &BackgroundBaker::changed, this, &BakeStatus::refresh);
        connect(button_, &QToolButton::clicked, this, [this] {
            if (baker_.state() == BackgroundBaker::State::Baking) {
                baker_.cancel();
            } else {
                baker_.resume();
            }
        });
    }

private:
    void refresh() {
        using State = BackgroundBaker::State;
        const bool isBaking = baker_.state() == State::Baking;
        const bool isStale = baker_.state() == State::Stale;

        if (isBaking) {
            text_->setText(
                QObject::tr("Baking %1").arg(fontMetrics().elidedText(baker_.detail(), Qt::ElideRight, 160)));
            ticking_.start();
        } else {
            text_->setText(isStale ? QObject::tr("The baked light is stale")
                                   : QObject::tr("The light is baked"));
            ticking_.stop();
        }
        theme::setRole(*text_, isStale ? "warning" : "dim");

        const QString reason = isStale ? baker_.detail() : QString();
        if (std::exchange(reason_, reason) != reason && !reason.isEmpty()) {
            Q_EMIT source_.notice(reason);
        }
        text_->setToolTip(theme::plainTip(reason));

        button_->setText(isBaking ? QObject::tr("Cancel") : QObject::tr("Bake"));
        button_->setVisible(isBaking || isStale);
        bar_->setVisible(isBaking);
        setVisible(baker_.state() != State::NoVolumes);
    }

    CurrentSource& source_;
    BackgroundBaker baker_;
    QLabel* text_ = theme::label({});
    QProgressBar* bar_ = new QProgressBar;
    QToolButton* button_ = new QToolButton;
    QTimer ticking_;
    QString reason_;
};

} // namespace

QWidget* makeBakeStatus(CurrentSource& source) {
    return new BakeStatus(source);
}

} // namespace diorama
