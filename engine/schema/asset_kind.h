#pragma once

#include "assets/files.h"
#include <functional>
#include <memory>
#include <optional>

namespace diorama {

class World;

/// What an asset field may name.
struct AssetKind {
    /// "model"
    std::string name;
    /// Where the editor puts files of this kind that it copies into a project.
    std::string folder;
    /// With none, a field of this kind takes any file.
    std::vector<std::string> extensions;
    std::vector<std::string> builtins;

    /// What it means to drop such a file into a scene: a new entity, a change to the entity that it lands on,
    /// or a change to the whole scene.
    enum class Use : unsigned char { Place, Apply, Set };
    Use use = Use::Apply;

    /// Of files that are converted when they are brought into a project.
    std::vector<std::string> importable;

    /// Gets a path that a file names, from that file's own folder, and may give another.
    using LinkRewrite = std::function<std::optional<std::string>(const std::string& link)>;

    /// For a kind whose files name others: a file's bytes, with each such link passed through `rewrite`. Find
    /// Usages, renaming and export all follow from it.
    std::function<std::string(std::string_view bytes, const LinkRewrite& rewrite)> withLinks;

    /// For a kind whose files are JSON with the fields of a component: that component. Checking, merging,
    /// renaming and the inspector all follow from it.
    std::optional<std::uint32_t> component;

    /// Asks for a file as a transform would, so that it can load ahead of its users. The result keeps it
    /// loaded.
    std::function<std::shared_ptr<const void>(const World& world, std::string_view path)> preload;

    bool takes(const std::string& path) const {
        return extensions.empty() || hasAnyExtension(path, extensions) || hasAnyExtension(path, importable);
    }
};

} // namespace diorama
