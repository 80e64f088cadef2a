// glad must come before Qt's OpenGL headers.
#include "engine/render/gl/loader.h"

#include "editor/viewport/open_gl.h"
#include "engine/render/gl/shader_check.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace diorama {
namespace {

class OffscreenContext {
public:
    Result<void> makeCurrent() {
        surface_.create();
        if (!context_.create() || !context_.makeCurrent(&surface_)) {
            return failure("Diorama needs OpenGL 4.1, and this display offers no OpenGL");
        }
        return loadFromCurrentContext();
    }

private:
    QOffscreenSurface surface_;
    QOpenGLContext context_;
};

} // namespace

void chooseSurfaceFormat() {
    QSurfaceFormat format;
    format.setVersion(4, 1);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);

    // With this, contexts survive when a dock floats.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

Result<void> checkOpenGl() {
    return OffscreenContext().makeCurrent();
}

void checkShadersForWeb(const fs::path& root, const std::vector<fs::path>& files, Diagnostics& diagnostics) {
    OffscreenContext context;
    gl::checkShaders(
        root, files, true, [&] { return context.makeCurrent(); }, diagnostics);
}

Result<void> loadFromCurrentContext() {
    return gl::load([](const char* name) { return QOpenGLContext::currentContext()->getProcAddress(name); });
}

} // namespace diorama
