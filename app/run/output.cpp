#include "app/run/output.h"

#include "serialization/atomic_file.h"

#include <algorithm>
#include <cstdio>

namespace diorama {

int report(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", diagnostic.textWithCallers());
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
    // A failure is told once, by `finishOutput`.
    std::fwrite(content.data(), 1, content.size(), stdout);
    return {};
}

int finishOutput(int status) {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) {
        return status;
    }
    return std::max(status, report(failure("cannot write to standard output")));
}

} // namespace diorama
