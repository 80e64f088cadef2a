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

float anisotropyLimit(Pace pace) {
    constexpr GLenum kMostAnisotropy = 0x84FF;

    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    if (pace == Pace::Live && (renderer.starts_with("llvmpipe") || renderer.starts_with("softpipe"))) {
        return 1;
    }

    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint index = 0; index < count; ++index) {
        if (std::string_view(reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, index)))
                .ends_with("_texture_filter_anisotropic")) {
            float most = 1;
            glGetFloatv(kMostAnisotropy, &most);
            return std::min(most, 8.0f);
        }
    }
    return 1;
}

std::optional<DriverFault> takeDriverFault() {
    constexpr GLenum kContextLost = 0x0507;
    constexpr int kMostFlags = 8;

    std::optional<DriverFault> fault;
    for (int flag = 0; flag < kMostFlags; ++flag) {
        const GLenum error = glGetError();
        if (error == GL_NO_ERROR) {
            break;
        }
        if (error == kContextLost) {
            return DriverFault{true, "the graphics card was reset"};
        }
        fault = {
            false,
            error == GL_OUT_OF_MEMORY
                ? "the graphics card is out of memory, so the picture may be wrong"
                : fmt::format("the graphics driver reports the error {:#06x}, so the picture may be wrong",
                              error)};
    }
    return fault;
}

void enableWebDefaults() {
    glEnable(GL_PROGRAM_POINT_SIZE);
}

void setWireframe(bool isOn) {
    glPolygonMode(GL_FRONT_AND_BACK, isOn ? GL_LINE : GL_FILL);
}

} // namespace diorama::gl
