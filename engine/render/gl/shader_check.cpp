#include "engine/render/gl/shader_check.h"

#include "engine/render/gl/variants.h"

namespace diorama::gl {

void checkShaders(const fs::path& root, const std::vector<fs::path>& files, bool isForWeb,
                  const std::function<Result<void>()>& makeContextCurrent, Diagnostics& diagnostics) {
    const Dialect dialect = isForWeb ? Dialect::Web : Dialect::Desktop;
    std::optional<Result<void>> context;
    for (const fs::path& file : std::set(files.begin(), files.end())) {
        if (extensionOf(file) != ".glsl") {
            continue;
        }

        // One that cannot be read has had its error.
        const std::string shown = forDisplay(root / file).string();
        const Result<SurfaceFunction> function = readFile(root / file).and_then([&](const std::string& text) {
            return parseSurfaceFunction(shown, text);
        });
        if (!function) {
            continue;
        }

        if (!context) {
            context = makeContextCurrent();
        }
        if (!*context) {
            diagnostics.push_back({.severity = Severity::Warning,
                                   .file = shown,
                                   .message = "it was not compiled: " + context->error()});
        } else if (std::optional<Diagnostic> fault = faultOf(*function, dialect)) {
            diagnostics.push_back(std::move(*fault));
        }
    }
}

} // namespace diorama::gl
