#include "engine/render/gl/loader.h"

namespace diorama::gl {

Result<void> load(FunctionLookUp lookUp) {
    const int version = gladLoadGL(lookUp);
    if (version < GLAD_MAKE_VERSION(4, 1)) {
        return failure("Diorama needs OpenGL 4.1, but the graphics driver offers {}.{}",
                       GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    return {};
}

Dialect driverDialect() {
    return Dialect::Desktop;
}

std::string_view driverName() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

void enableWebDefaults() {
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void setWireframe(bool isOn) {
    glPolygonMode(GL_FRONT_AND_BACK, isOn ? GL_LINE : GL_FILL);
}

} // namespace diorama::gl
