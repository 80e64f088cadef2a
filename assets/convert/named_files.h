#pragma once

#include "assets/files.h"
#include <optional>

namespace diorama::convert {

/// Finds the files that a model names, as it was saved on the artist's own computer: with backslashes, in
/// another letter case, or by an absolute path that now leads nowhere.
class NamedFiles {
public:
    /// The model's own folder.
    explicit NamedFiles(fs::path folder) : folder_(std::move(folder)) {}

    std::optional<fs::path> find(std::string_view name);

private:
    /// Of those files in and near the folder that have that name, the one whose path ends most like it.
    std::optional<fs::path> findByEnding(const fs::path& path);

    fs::path folder_;
    std::optional<std::vector<fs::path>> nearby_;
};

} // namespace diorama::convert
