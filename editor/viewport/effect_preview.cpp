#include "editor/viewport/effect_preview.h"

#include "engine/world/frame_steps.h"

#include <QWidget>

namespace diorama {

EffectPreview::EffectPreview(QWidget& viewport, CurrentSource& source, const EditorFeature& features)
    : viewport_(viewport), source_(source), features_(features) {
    timer_.setInterval(30);
    connect(&timer_, &QTimer::timeout, this, &EffectPreview::tick);
    connect(&source, &CurrentSource::selectionChanged, this, &EffectPreview::wake);
    connect(&source, &CurrentSource::changed, this, &EffectPreview::wake);
}

void EffectPreview::wake() {
    if (!timer_.isActive()) {
        timer_.start();
        clock_.start();
    }
}

void EffectPreview::tick() {
    const double seconds = std::min(static_cast<double>(clock_.restart()) / 1000, kLongestStep);

    bool hasMoved = false;
    for (const PreviewType& preview : features_.previews) {
        hasMoved |= !source_->isPlaying() && preview(*source_, seconds);
    }

    if (hasMoved) {
        viewport_.update();
    } else {
        timer_.stop();
    }
}

} // namespace diorama
