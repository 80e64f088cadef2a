#pragma once

#include "assets/files.h"
#include "assets/model.h"

#include <map>
#include <optional>

namespace diorama {

/// Loads each of a project's assets once, and remembers failures too.
class AssetCache {
public:
    explicit AssetCache(fs::path root) : root_(std::move(root)) {}

    const fs::path& root() const { return root_; }

    Result<std::shared_ptr<const Model>> model(std::string_view path);
    Result<std::shared_ptr<const Image>> image(std::string_view path);

    /// The project's files that have one of these extensions. A huge folder is listed only in part.
    std::vector<std::string> filesWith(const std::vector<std::string>& extensions);

    /// Every file that the loaded assets came from.
    std::vector<fs::path> loadedFiles() const;

    /// Frees the assets that nothing else holds.
    void releaseUnused();

    /// Forgets failures and the list of files, for when the folder may have changed.
    void rescan();

private:
    template <class T>
    using Shelf = std::map<std::string, Result<std::shared_ptr<const T>>, std::less<>>;

    Result<Model> loadModel(std::string_view path) const;
    Result<Image> loadImage(std::string_view path) const;

    fs::path root_;
    Shelf<Model> models_;
    Shelf<Image> images_;
    std::optional<std::vector<std::string>> files_;
};

} // namespace diorama
