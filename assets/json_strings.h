#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace diorama {

struct JsonString {
    /// The last key before it.
    std::string_view key;
    std::string text;

    /// Of its opening quote.
    std::size_t offset = 0;
};

using StringRewrite = std::function<std::optional<std::string>(const JsonString&)>;

/// Replaces string values in JSON text, and leaves every other byte alone. The text need not be valid.
std::string withStringsRewritten(std::string_view json, const StringRewrite& rewrite);

/// How deeply its lists and objects nest.
std::size_t depthOf(std::string_view json);

/// Where the first comment begins, in text that is otherwise valid JSON.
std::optional<std::size_t> firstComment(std::string_view json);

} // namespace diorama
