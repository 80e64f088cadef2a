#include "app/screen/error_text.h"

namespace diorama {

std::string errorsAsText(const Diagnostics& diagnostics) {
    constexpr std::size_t kLongest = 1000;
    std::string text;
    for (const Diagnostic& each : diagnostics) {
        if (each.severity == Severity::Error && text.size() < kLongest) {
            text += each.text() + "\n\n";
        }
    }
    return text;
}

} // namespace diorama
