#include "engine/render/gl/loader.h"

namespace diorama::gl {

Dialect driverDialect() {
    return Dialect::Web;
}

std::string_view driverName() {
    // A browser gives its own name as GL_RENDERER.
    constexpr GLenum kUnmaskedRenderer = 0x9246;
    const GLubyte* name = glGetString(kUnmaskedRenderer);
    return name != nullptr ? reinterpret_cast<const char*>(name) : "";
}

void enableWebDefaults() {}

void setWireframe(bool /*isOn*/) {}

} // namespace diorama::gl
