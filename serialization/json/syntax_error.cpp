#include "serialization/json/syntax_error.h"

#include "serialization/json/conflict_markers.h"

namespace diorama {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kNowhere = std::string_view::npos;

/// The parser's own words, less its error code, position and quotation.
std::string plainWords(std::string_view message) {
    const std::size_t dash = message.find(" - ");
    message.remove_prefix(dash != kNowhere ? dash + 3 : message.find("] ") + 2);
    return std::string(message.substr(0, message.find("; last read")));
}

} // namespace

Diagnostic explainSyntaxError(const SourceMap& source, std::size_t offset, std::string_view parserMessage) {
    const std::string_view text = source.text();
    const auto says = [&](std::string_view words) { return parserMessage.find(words) != kNowhere; };

    if (text.find_first_not_of(kSpace) == kNowhere) {
        return source.errorAt(0, "the file is empty");
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
        text.substr(0, 2).find('\0') != kNowhere) {
        return source.errorAt(0, "the file is UTF-32, or UTF-16 that is damaged or has no byte order mark",
                              "save it as UTF-8");
    }
    if (const std::optional<std::size_t> marker = firstConflictMarker(text)) {
        return source.errorAt(
            *marker, "the file has an unsettled merge conflict",
            "to merge both sides by entity and field, open it in the editor or run 'diorama merge' on it");
    }
    if (offset >= text.size()) {
        return source.errorAt(text.find_last_not_of(kSpace) + 1, "bad JSON: the file ends too soon",
                              "close every bracket and quote");
    }
    if (says("number overflow")) {
        return source.errorAt(text.find_last_not_of("0123456789+-.eE", offset) + 1,
                              "this number is beyond what a float holds");
    }
    if (says("ill-formed UTF-8")) {
        return source.errorAt(offset, "this text is not UTF-8", "save the file as UTF-8");
    }

    const char culprit = text[offset];
    const std::size_t previous = offset > 0 ? text.find_last_not_of(kSpace, offset - 1) : kNowhere;
    if ((culprit == '}' || culprit == ']') && previous != kNowhere && text[previous] == ',') {
        return source.errorAt(previous, "bad JSON: a comma follows the last item", "remove it");
    }

    if (says("invalid literal")) {
        return source.errorAt(
            offset, "bad JSON: this is not a value or a key",
            "put text and keys in double quotes, and write true, false and null in lower case");
    }

    const bool mayLackComma =
        (says("expected '}'") || says("expected ']'")) && culprit != '}' && culprit != ']';
    return source.errorAt(offset, "bad JSON: " + plainWords(parserMessage),
                          mayLackComma ? "is a comma missing before it?" : "");
}

} // namespace diorama
