#include "engine/world/report_filter.h"

#include <fmt/format.h>

namespace diorama {

std::optional<Diagnostic> ReportFilter::pass(const Diagnostic& diagnostic) {
    constexpr int kMostRepeats = 100;
    const std::hash<std::string> hash;

    if (diagnostic.severity == Severity::Warning) {
        return warningsTold_.insert(hash(diagnostic.text())).second ? std::optional(diagnostic)
                                                                    : std::nullopt;
    }

    const int count =
        ++errorsInFrame_[hash(fmt::format("{}:{} {}", diagnostic.file, diagnostic.line, diagnostic.message))];
    if (count > kMostRepeats) {
        return std::nullopt;
    }

    Diagnostic told = diagnostic;
    if (count == kMostRepeats) {
        told.message += " (further repeats of this error in this frame are not shown)";
    }
    return told;
}

} // namespace diorama
