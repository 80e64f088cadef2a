#include "engine/render/gl/loader.h"

#include <algorithm>
#include <array>

namespace diorama::gl {

float anisotropyLimit(Pace pace) {
    constexpr GLenum kMostAnisotropy = 0x84FF;

    constexpr std::array kInSoftware{"llvmpipe", "softpipe", "SwiftShader"};
    const auto isDriver = [](const char* name) { return driverName().find(name) != std::string_view::npos; };
    if (pace == Pace::Live && std::ranges::any_of(kInSoftware, isDriver)) {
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

} // namespace diorama::gl
