#pragma once

#include "engine/scene/prefabs.h"
#include "engine/schema/recipe.h"

#include "engine/schema/recent_cache.h"
#include <set>

namespace diorama {

inline constexpr int kFormatVersion = 1;

/// Where an entity keeps an id that had to be replaced.
inline constexpr const char* kFormerIdKey = "formerId";

/// Whether it is this build's format version, or one that it migrates.
bool isReadableVersion(const Value& version);

/// Reports a "diorama" key that is not such a version.
void checkVersion(const Value& version, Diagnostics& out);

/// Finds what is wrong with authored data, without loading any asset.
class SceneChecker {
public:
    /// What only a World knows. Without them, groups and prefabs go unchecked, and references must stay
    /// within the scene.
    struct Surroundings {
        std::function<std::shared_ptr<const Fields>(const Field& group, const Value& siblings)> membersOf;
        std::function<bool(std::string_view id)> hasEntity;
        const Prefabs* prefabs;

        /// Says why not, if a project path leads to no file.
        std::function<Result<void>(std::string_view path)> checkFile;
    };

    SceneChecker(const Schema& schema, const RecipeBook& recipes, const Scene& scene,
                 Surroundings surroundings = {})
        : schema_(schema), recipes_(recipes), scene_(scene), surroundings_(std::move(surroundings)) {}

    void checkAll(Diagnostics& out) const;

    /// Checks what lies outside the entities.
    void checkTop(Diagnostics& out) const;
    void checkConflicts(Diagnostics& out) const;

    /// Checks the files of the prefabs that these instances name, each once, and that they have not too many
    /// members.
    void checkPrefabs(std::span<const SceneEntity* const> instances, Diagnostics& out) const;

    /// Returns whether the result can change when other entities come, go or move.
    bool checkEntity(Scene::Node node, Diagnostics& out) const;

    /// The two parts of that, for an instance with many overrides.
    bool checkWithoutOverrides(Scene::Node node, Diagnostics& out) const;
    bool checkOverride(const SceneEntity& instance, const Member& override, Diagnostics& out) const;

    /// Whether an entity with these and no extras has no problem, whatever other entities there are.
    bool isFaultlessAlone(const Value& components, const Recipe& recipe) const;

private:
    friend class FieldChecker;
    friend class InstanceChecker;
    bool checkValues(Scene::Node node, const SceneEntity& entity, Diagnostics& out) const;
    void checkExtra(Scene::Node node, const Member& extra, Diagnostics& out) const;
    Diagnostic checkParent(Scene::Node node, std::string_view parent) const;

    std::string suggestId(std::string_view wrong, const Scene& scene) const;
    bool hasEntity(std::string_view id) const;

    const Schema& schema_;
    const RecipeBook& recipes_;
    const Scene& scene_;
    Surroundings surroundings_;

    /// Each search reads the whole scene, so only the first few wrong ids get a suggestion.
    mutable int idSearchesLeft_ = 20;

    /// A component that was found to be faultless. Entities mostly share theirs, so each is checked once.
    struct Faultless {
        Member component;
        const Recipe* recipe;
    };
    mutable RecentCache<Faultless, 10> faultless_;
    mutable std::size_t componentsChecked_ = 0;
};

} // namespace diorama
