#include "app/host/contexts.h"
#include "engine/render/gl/loader.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

namespace diorama {
namespace {

/// Mesa offers a display without a server directly; other drivers offer one through their device.
EGLDisplay openDisplay() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE) {
        return display;
    }

    const auto queryDevices =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLDeviceEXT device = nullptr;
    EGLint count = 0;
    if (queryDevices == nullptr || queryDevices(1, &device, &count) == EGL_FALSE || count == 0) {
        return EGL_NO_DISPLAY;
    }

    display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    return eglInitialize(display, nullptr, nullptr) == EGL_TRUE ? display : EGL_NO_DISPLAY;
}

class HeadlessContext final : public Context {
public:
    explicit HeadlessContext(glm::ivec2 size) : size_(size) {}

    ~HeadlessContext() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(display_);
    }

    Result<void> open() {
        if (display_ == EGL_NO_DISPLAY || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            return failure("a picture needs OpenGL 4.1, and EGL finds no driver; on Debian, install "
                           "libegl-mesa0 and libgl1-mesa-dri");
        }

        constexpr std::array<EGLint, 7> kWanted{EGL_CONTEXT_MAJOR_VERSION,
                                                4,
                                                EGL_CONTEXT_MINOR_VERSION,
                                                1,
                                                EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                                EGL_NONE};
        EGLContext context = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kWanted.data());
        if (context == EGL_NO_CONTEXT ||
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
            return failure("a picture needs OpenGL 4.1, which the graphics driver does not offer");
        }
        return gl::load(eglGetProcAddress);
    }

    glm::ivec2 size() const override { return size_; }
    bool hasWindow() const override { return false; }
    bool present() override { return true; }

private:
    glm::ivec2 size_;
    EGLDisplay display_ = openDisplay();
};

} // namespace

Result<std::unique_ptr<Context>> openHeadless(glm::ivec2 size) {
    auto context = std::make_unique<HeadlessContext>(size);
    return context->open().map([&] { return std::unique_ptr<Context>(std::move(context)); });
}

} // namespace diorama
