#include "editor/viewport/panes.h"

#include <QMouseEvent>
#include <QWidget>

namespace diorama {

Panes::Panes(const QWidget& viewport, CurrentSource& source, const ToolBar& tools,
             const EditorFeature& features)
    : viewport_(viewport) {
    for (const QString& side : {QString(), tr("Top"), tr("Front"), tr("Right")}) {
        const SceneControls& controls = panes_.emplace_back(source, tools, features, side).controls;
        connect(&controls, &SceneControls::needsRedraw, this, &Panes::needsRedraw);
        connect(&controls, &SceneControls::menuRequested, this, [this] { Q_EMIT menuRequested(pointer_); });
    }
}

void Panes::setSplit(bool isSplit) {
    abandon();
    isSplit_ = isSplit;
    active_ = 0;

    for (const auto& [index, axis] : {std::pair(1, 1), {2, 2}, {3, 0}}) {
        panes_[index].camera = panes_.front().camera;
        panes_[index].camera.lookAlong(axis, true);
    }
    Q_EMIT needsRedraw();
}

QRect Panes::areaOf(std::size_t index) const {
    if (!isSplit_) {
        return viewport_.rect();
    }

    const QPoint middle(viewport_.width() / 2, viewport_.height() / 2);
    const bool isRight = index % 2 == 1;
    const bool isLow = index >= 2;
    return {isRight ? middle.x() : 0, isLow ? middle.y() : 0,
            isRight ? viewport_.width() - middle.x() : middle.x(),
            isLow ? viewport_.height() - middle.y() : middle.y()};
}

Projector Panes::projectorOf(std::size_t index) const {
    const glm::ivec2 size(areaOf(index).width(), areaOf(index).height());
    return {panes_[index].camera.view(size), size};
}

std::size_t Panes::indexAt(QPoint pixel) const {
    std::size_t index = count() - 1;
    while (index > 0 && !areaOf(index).contains(pixel)) {
        --index;
    }
    return index;
}

bool Panes::take(QEvent& event) {
    if (event.isSinglePointEvent() && event.isInputEvent()) {
        pointer_ = static_cast<const QSinglePointEvent&>(event).position().toPoint();

        if (const std::size_t under = indexAt(pointer_);
            under != active_ && !panes_[active_].controls.isBusy()) {
            QEvent leaving(QEvent::Leave);
            panes_[active_].controls.take(leaving, areaOf(active_));
            active_ = under;
        }
    }
    return panes_[active_].controls.take(event, areaOf(active_));
}

void Panes::abandon() {
    panes_[active_].controls.abandon();
}

} // namespace diorama
