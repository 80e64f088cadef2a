#pragma once

#include "engine/scene/merge_orders.h"

#include <optional>
#include <string_view>

namespace diorama {

// What a merge of text leaves in a file: "<<<<<<<", our lines, perhaps "|||||||" and the base's, "=======",
// theirs, and ">>>>>>>".

std::optional<std::size_t> firstConflictMarker(std::string_view text);

/// One conflict that holds all of each version.
std::string withConflictMarkers(const Versions<std::string>& texts);

/// One conflict round the lines from the first that differs to the last.
std::string withDifferenceMarked(std::string_view ours, std::string_view theirs);

struct MarkedVersions {
    Versions<std::string> texts;

    /// Unless git was asked to write it, the base has only the lines outside the conflicts.
    bool hasBase = false;
};

MarkedVersions versionsBetweenMarkers(std::string_view text);

} // namespace diorama
