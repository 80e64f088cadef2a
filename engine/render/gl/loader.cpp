#include "engine/render/gl/loader.h"

namespace diorama::gl {

Result<void> load(GLADloadfunc lookUp) {
    const int version = gladLoadGL(lookUp);
    if (version < GLAD_MAKE_VERSION(4, 1)) {
        return failure("Diorama needs OpenGL 4.1, but the graphics driver offers {}.{}",
                       GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
    }
    return {};
}

void enableWebDefaults() {
    glEnable(GL_PROGRAM_POINT_SIZE);
}

} // namespace diorama::gl
