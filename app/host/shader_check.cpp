#include "app/host/shader_check.h"

#include "app/host/contexts.h"
#include "engine/render/gl/shader_check.h"

namespace diorama {

void checkShaders(const fs::path& root, const std::vector<fs::path>& files, Platform platform,
                  Diagnostics& diagnostics) {
    std::unique_ptr<Context> context;
    const auto open = [&] {
        return openHeadless({1, 1}).map(
            [&](std::unique_ptr<Context> opened) { context = std::move(opened); });
    };
    gl::checkShaders(root, files, platform == Platform::Web, open, diagnostics);
}

} // namespace diorama
