#include "serialization/json/conflict_markers.h"

#include <algorithm>
#include <fmt/format.h>

namespace diorama {
namespace {

constexpr std::size_t kMarkerLength = 7;

/// The markers of a conflict within a conflict are longer.
bool isMarker(std::string_view line, char mark) {
    return line.size() > kMarkerLength && line.find_first_not_of(mark) == kMarkerLength &&
           std::string_view(" \r\n").find(line[kMarkerLength]) != std::string_view::npos;
}

std::string asLines(std::string_view text) {
    return std::string(text) + (text.empty() || text.ends_with('\n') ? "" : "\n");
}

} // namespace

std::optional<std::size_t> firstConflictMarker(std::string_view text) {
    if (text.starts_with("<<<<<<< ")) {
        return 0;
    }

    const std::size_t before = text.find("\n<<<<<<< ");
    return before != std::string_view::npos ? std::optional(before + 1) : std::nullopt;
}

std::string withConflictMarkers(const Versions<std::string>& texts) {
    return fmt::format("<<<<<<< ours\n{}||||||| base\n{}=======\n{}>>>>>>> theirs\n", asLines(texts.ours),
                       asLines(texts.base), asLines(texts.theirs));
}

std::string withDifferenceMarked(std::string_view ours, std::string_view theirs) {
    const std::string_view sameStart = ours.substr(0, std::ranges::mismatch(ours, theirs).in1 - ours.begin());
    const std::string_view head = sameStart.substr(0, sameStart.rfind('\n') + 1);
    ours.remove_prefix(head.size());
    theirs.remove_prefix(head.size());

    const std::size_t sameEnd =
        std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend()).first - ours.rbegin();
    const std::size_t lineEnd = ours.find('\n', ours.size() - sameEnd);
    const std::string_view tail = lineEnd != std::string_view::npos ? ours.substr(lineEnd + 1) : "";
    ours.remove_suffix(tail.size());
    theirs.remove_suffix(tail.size());

    return fmt::format("{}<<<<<<< ours\n{}=======\n{}>>>>>>> theirs\n{}", head, asLines(ours),
                       asLines(theirs), tail);
}

MarkedVersions versionsBetweenMarkers(std::string_view text) {
    MarkedVersions versions;
    auto& [base, ours, theirs] = versions.texts;
    std::string* side = nullptr;

    while (!text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());

        if (isMarker(line, '<')) {
            side = &ours;
        } else if (side == nullptr) {
            base += line;
            ours += line;
            theirs += line;
        } else if (isMarker(line, '|')) {
            side = &base;
            versions.hasBase = true;
        } else if (isMarker(line, '=')) {
            side = &theirs;
        } else if (isMarker(line, '>') || (text.empty() && line.starts_with(">>>>>>>"))) {
            side = nullptr;
        } else {
            *side += line;
        }
    }
    return versions;
}

} // namespace diorama
