#pragma once

#include "editor/extension/editor_feature.h"

#include <QElapsedTimer>
#include <QTimer>

namespace diorama {

/// Runs the features' previews for as long as any of them has something to move, and rests otherwise.
class EffectPreview final : public QObject {
public:
    EffectPreview(QWidget& viewport, CurrentSource& source, const EditorFeature& features);

private:
    void wake();
    void tick();

    QWidget& viewport_;
    CurrentSource& source_;
    const EditorFeature& features_;
    QTimer timer_;
    QElapsedTimer clock_;
};

} // namespace diorama
