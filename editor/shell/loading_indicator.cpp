#include "editor/shell/loading_indicator.h"

#include "assets/asset_cache.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace diorama {

LoadingIndicator::LoadingIndicator(CurrentSource& source) {
    setObjectName("loading");
    auto* text = new QLabel;
    auto* bar = new QProgressBar;
    bar->setTextVisible(false);
    bar->setFixedWidth(120);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 6, 0);
    row->addWidget(text);
    row->addWidget(bar);

    connect(&source, &CurrentSource::changed, this, [this, &source, text, bar] {
        const auto left = static_cast<int>(source->world().assets().loadingCount());
        most_ = left == 0 ? 0 : std::max(most_, left);

        text->setText(tr("Loading asset %1 of %2").arg(most_ - left + 1).arg(most_));
        bar->setMaximum(most_ == 1 ? 0 : std::max(most_, 1));
        bar->setValue(most_ - left);
        setVisible(left > 0);
    });
}

} // namespace diorama
