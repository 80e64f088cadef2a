#include "app/run/output.h"

#include "serialization/atomic_file.h"

#include <cstdio>

namespace diorama {

int report(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", diagnostic.text());
    }
    return hasErrors(diagnostics) ? kExitErrors : kExitFine;
}

int report(const Result<void>& outcome) {
    return outcome ? kExitFine : report(Diagnostics{{.file = "diorama", .message = outcome.error()}});
}

Result<void> writeOutput(const std::string& file, std::string_view content) {
    if (file != "-") {
        return writeAtomically(file, content);
    }
    if (std::fwrite(content.data(), 1, content.size(), stdout) != content.size() ||
        std::fflush(stdout) != 0) {
        return failure("cannot write to standard output");
    }
    return {};
}

} // namespace diorama
