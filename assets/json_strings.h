#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// An object's member or a list's item, on the way to a value.
struct JsonStep {
    std::string_view key;
    std::optional<std::size_t> index;
};

struct JsonString {
    /// The last key before it.
    std::string_view key;
    std::string text;

    /// Of its opening quote.
    std::size_t offset = 0;

    /// From the top of the text.
    std::span<const JsonStep> steps;
};

using StringRewrite = std::function<std::optional<std::string>(const JsonString&)>;

/// Replaces string values in JSON text, and leaves every other byte alone. The text need not be valid.
std::string withStringsRewritten(std::string_view json, const StringRewrite& rewrite);

/// How deeply its lists and objects nest.
std::size_t depthOf(std::string_view json);

struct JsonComment {
    /// Without its marks, and the space around it.
    std::string text;

    /// Which object of the list it is in, follows on one line, or else stands before. None outside the list.
    std::optional<std::size_t> item;
};

/// The comments in text that is otherwise valid JSON. `list` is a key at its top, in any letter case.
std::vector<JsonComment> commentsIn(std::string_view json, std::string_view list);

} // namespace diorama
