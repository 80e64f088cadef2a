#pragma once

#include "assets/files.h"
#include "engine/scene/merge_orders.h"
#include "engine/schema/schema.h"

namespace diorama {

struct MergedFile {
    /// The merged scene. If the merge was refused, all three versions between conflict markers.
    std::string text;
    bool isRefused = false;

    /// Its conflicts, or why it was refused.
    Diagnostics problems;
};

/// Merges three versions of the scene at `file`, whose project gives the plugins and the assets to check the
/// result with. An empty base means that both sides have added the file.
MergedFile mergeSceneFiles(const Schema& base, const Versions<std::string>& texts, const fs::path& file);

bool hasConflictMarkers(const fs::path& file);

/// Merges a scene again that a merge of text has left with conflict markers. It keeps the marked text beside
/// it, in a file that ends in ".orig". If the merge is refused, it changes nothing.
MergedFile mergeMarkedFile(const Schema& base, const fs::path& file);

} // namespace diorama
