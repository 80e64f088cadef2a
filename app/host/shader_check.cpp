#include "app/host/shader_check.h"

#include "app/host/context.h"
#include "engine/render/gl/variants.h"

namespace diorama {

void checkShaders(const fs::path& root, const std::vector<fs::path>& files, Diagnostics& diagnostics) {
    std::optional<Result<std::unique_ptr<Context>>> context;
    for (const fs::path& file : std::set(files.begin(), files.end())) {
        if (extensionOf(file) != ".glsl") {
            continue;
        }

        // One that cannot be read has had its error.
        const std::string shown = forDisplay(root / file).string();
        const Result<SurfaceFunction> function = readFile(file).and_then(
            [&](const std::string& text) { return parseSurfaceFunction(shown, text); });
        if (!function) {
            continue;
        }

        if (!context) {
            context = openHeadless({1, 1});
        }
        if (!*context) {
            diagnostics.push_back({.severity = Severity::Warning,
                                   .file = shown,
                                   .message = "it was not compiled: " + context->error()});
        } else if (std::optional<Diagnostic> fault = gl::faultOf(*function)) {
            diagnostics.push_back(std::move(*fault));
        }
    }
}

} // namespace diorama
