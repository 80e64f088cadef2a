#pragma once

#include "engine/render/view.h"

#include <QImage>

#include <memory>

namespace diorama {

/// Draws pictures that no widget shows, on a context of its own.
class OffscreenPainter {
public:
    OffscreenPainter();
    ~OffscreenPainter();

    /// Of the size of the view's area. Null if it cannot be drawn.
    QImage paint(const World& world, const View& view);

private:
    struct Context;
    std::unique_ptr<Context> context_;
};

} // namespace diorama
