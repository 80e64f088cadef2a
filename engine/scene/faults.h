#pragma once

#include "engine/schema/diagnostic.h"
#include <fmt/format.h>

namespace diorama {

inline Diagnostic warning(Path path, std::string message, std::string fix = {}) {
    return {.severity = Severity::Warning,
            .path = std::move(path),
            .message = std::move(message),
            .fix = std::move(fix)};
}

inline Diagnostic wrongType(Path path, std::string_view wanted, const Value& found) {
    return {.path = std::move(path),
            .message = fmt::format("expected {}, found {}", wanted, describe(found))};
}

} // namespace diorama
