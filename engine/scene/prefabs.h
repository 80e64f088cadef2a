#pragma once

#include "engine/scene/instance.h"

#include <map>
#include <memory>

namespace diorama {

inline constexpr std::size_t kMostEntities = 5'000'000;
inline constexpr std::size_t kDeepestPrefabs = 64;

struct LoadedScene {
    Scene scene;

    /// Places diagnostics in its file.
    std::function<void(std::span<Diagnostic>)> locate;
};

/// Reads the scene at a project path.
using SceneReader = std::function<std::optional<LoadedScene>(const std::string& path, Diagnostics&)>;

/// A scene file that others place.
struct Prefab {
    std::string path;

    /// Why it cannot be placed, if so. Its contents are empty then.
    std::string failure;

    LoadedScene file;
    Diagnostics readingProblems;

    /// With its nested prefabs expanded. They are counted before any is, so that too many cost no memory.
    std::size_t size = 0;
    std::size_t depth = 1;

    /// Through itself or a nested prefab, it forms a cycle or nests too deeply.
    bool isEndless = false;

    /// Use `Prefabs::contentsOf`.
    mutable std::optional<Scene> contents;
};

/// The prefabs of one World, each read and expanded once.
class Prefabs {
public:
    /// Whether it heeds the policies that defer an instance's members, as a game does.
    enum class Deferring : bool { No, Yes };

    Prefabs(const Schema& schema, SceneReader read, Deferring deferring = Deferring::No);

    /// Whether it is an instance whose prefab is not read with its scene.
    bool isDeferred(const SceneEntity& entity) const;

    /// Whether it is an instance, and not deferred.
    bool expands(const SceneEntity& entity) const { return !prefabOf(entity).empty() && !isDeferred(entity); }

    /// Whether that id would be of a member of a deferred instance.
    bool isBelowDeferred(const Scene& scene, std::string_view id) const;

    /// Takes over the prefabs that another has read, unless it knows them already.
    void adopt(Prefabs& other) const { loaded_.merge(other.loaded_); }

    /// Never null.
    std::shared_ptr<const Prefab> load(std::string_view path) const;

    /// Its entities, with the members of its own instances.
    const Scene& contentsOf(const Prefab& prefab) const;

    /// The contents of the prefab that an instance names.
    const Scene& contentsOf(const SceneEntity& instance) const {
        return contentsOf(*load(prefabOf(instance)));
    }

    /// Nothing if the instance has no member with that key.
    std::optional<SceneEntity> memberOf(const SceneEntity& instance, std::string_view key) const;

    /// An entity of a scene, or a member of one of its instances.
    std::optional<SceneEntity> find(const Scene& scene, std::string_view id) const;

    /// How many entities a scene has with all its members.
    std::size_t expandedSize(const Scene& scene) const;

    /// The prefabs through which `from` comes to hold `to`, with both. None if it doesn't.
    Names chain(std::string_view from, const std::string& to) const;

    /// Refuses a prefab that holds the scene at `path`, which would be placing it.
    Result<void> checkForCycle(std::string_view prefab, const std::string& path) const;

    /// The project paths that were asked for, with any that were missing.
    Names files() const;

    /// They are read again when they are next needed.
    void forget() { loaded_.clear(); }

private:
    Prefab read(const std::string& path) const;
    void measure(Prefab& prefab) const;
    Scene expand(const Scene& scene) const;

    const Schema& schema_;
    SceneReader read_;
    Names deferringPolicies_;
    mutable std::map<std::string, std::shared_ptr<const Prefab>, std::less<>> loaded_;

    /// Those that are being read, outermost first.
    mutable Names trail_;
};

} // namespace diorama
