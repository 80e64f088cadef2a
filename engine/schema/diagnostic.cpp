#include "engine/schema/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace diorama {

std::string Diagnostic::explanation() const {
    return (path.empty() ? "" : pathText(path) + ": ") + message + (fix.empty() ? "" : "; " + fix);
}

std::string Diagnostic::placedExplanation() const {
    return line > 0 ? fmt::format("{} ({}:{})", explanation(), file, line) : explanation();
}

std::string Diagnostic::text() const {
    std::string place;
    if (!file.empty()) {
        place = line > 0 ? fmt::format("{}:{}:{}: ", file, line, column) : file + ": ";
    }

    std::string subject;
    if (!entity.empty()) {
        subject = fmt::format("entity '{}': ", entityName.empty() ? entity : entityName);
    }
    return fmt::format("{}{}: {}{}", place, nameOf(severity), subject, explanation());
}

std::string Diagnostic::textWithCallers() const {
    std::string lines = text();
    for (const StackFrame& caller : callers) {
        lines += fmt::format("\n    called from {}:{}", caller.file, caller.line);
        if (!caller.function.empty()) {
            lines += fmt::format(", in '{}'", caller.function);
        }
    }
    return lines;
}

const char* nameOf(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

bool hasErrors(std::span<const Diagnostic> diagnostics) {
    return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity) > 0;
}

} // namespace diorama
