// glad must come before Qt's OpenGL headers.
#include "engine/render/gl/loader.h"

#include "editor/viewport/open_gl.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace diorama {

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
    QOffscreenSurface surface;
    surface.create();

    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        return failure("Diorama needs OpenGL 4.1, and this display offers no OpenGL");
    }
    return loadFromCurrentContext();
}

Result<void> loadFromCurrentContext() {
    return gl::load([](const char* name) { return QOpenGLContext::currentContext()->getProcAddress(name); });
}

} // namespace diorama
