// glad must come before Qt's OpenGL headers.
#include "engine/render/gl/loader.h"

#include "editor/viewport/offscreen_painter.h"
#include "editor/viewport/open_gl.h"
#include "engine/render/gl/renderer.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace diorama {

struct OffscreenPainter::Context {
    Context() {
        surface.create();
        context.create();
    }

    ~Context() {
        context.makeCurrent(&surface);
        renderer.reset();
    }

    QOffscreenSurface surface;
    QOpenGLContext context;
    std::optional<gl::Renderer> renderer;
};

OffscreenPainter::OffscreenPainter() = default;
OffscreenPainter::~OffscreenPainter() = default;

QImage OffscreenPainter::paint(const World& world, const View& view) {
    if (!context_) {
        context_ = std::make_unique<Context>();
    }
    if (!context_->context.makeCurrent(&context_->surface) || !loadFromCurrentContext()) {
        return {};
    }

    try {
        gl::Renderer& renderer =
            context_->renderer ? *context_->renderer : context_->renderer.emplace(gl::kDefaultSamples);
        renderer.beginFrame({view.area.z, view.area.w});
        renderer.draw(world, view);

        const Image picture = renderer.target().read();
        return QImage(picture.rgba.data(), picture.width, picture.height, QImage::Format_RGBA8888).copy();
    } catch (const std::runtime_error&) {
        return {};
    }
}

} // namespace diorama
