#pragma once

#include "engine/scene/scene.h"
#include "engine/schema/schema.h"

#include <array>

namespace diorama {

// An instance is an entity that names a prefab. Its members are the prefab's entities as they stand below it.
// They are never saved, and their ids are the instance's, a slash and their key: "l1/inner/bulb".

inline constexpr const char* kSceneSuffix = ".scene.json";
inline constexpr const char* kPrefabKey = "prefab";
inline constexpr const char* kOverridesKey = "overrides";

/// At the top of a scene: it is a variant, whose instances show the members of its own instance as theirs.
inline constexpr const char* kVariantKey = "variant";

/// Free text on an entity, or at the top of a scene.
inline constexpr const char* kNoteKey = "note";

/// A Scene has no members, so it holds what was added below one as a child of the instance, with the member's
/// key here.
inline constexpr const char* kInnerParentKey = "parent in prefab";

/// In the order in which they are written.
inline constexpr auto kKeysOfEntities = std::to_array<std::string_view>(
    {"id", "name", "parent", "active", kPrefabKey, "policies", kComponentsKey, kOverridesKey});

/// What an override may set.
inline constexpr auto kOverridableKeys =
    std::to_array<std::string_view>({"name", "active", "policies", kComponentsKey, kNoteKey});

/// Empty unless it is an instance.
std::string_view prefabOf(const SceneEntity& entity);

/// A new instance with a transform, named after its file.
SceneEntity instanceOf(std::string id, const std::string& prefab);

bool isMemberId(std::string_view id);
std::string memberId(std::string_view instance, std::string_view key);

/// The id up to its first slash, and after it. For an entity that is no member, its id and nothing.
std::string_view instanceIdOf(std::string_view id);
std::string_view memberKeyOf(std::string_view id);

/// Whether `test` holds for any instance that an id lies within: for "a/b/c", those are "a" and "a/b".
bool anyInstanceAbove(std::string_view id, const std::function<bool(std::string_view instance)>& test);

/// What an entity with that parent has under `kInnerParentKey`.
std::optional<Value> innerParentFor(std::string_view parent);

/// The id of an entity's parent among the members too, given its parent in the Scene.
std::string fullParentOf(const SceneEntity& entity, const SceneEntity& parent);

std::string fullParentIn(const Scene& scene, std::string_view id);

/// One entity of a prefab as a member of `instance`: with its id, its references and its
/// overrides.
SceneEntity asMember(const SceneEntity& original, const SceneEntity& instance, const Schema& schema);

/// The same, given overrides among which are those of that member and of its own members.
SceneEntity asMember(const SceneEntity& original, std::string_view instance,
                     std::span<const Member> overrides, const Schema& schema);

/// Makes many members of one instance, without searching all its overrides for each.
class MemberMaker {
public:
    MemberMaker(const SceneEntity& instance, const Schema& schema);

    SceneEntity operator()(const SceneEntity& original) const;

private:
    std::string instance_;
    std::vector<Member> sortedOverrides_;
    const Schema& schema_;
};

/// Replaces the references in an entity's components and overrides.
void replaceReferences(SceneEntity& entity, const std::function<std::string(std::string_view)>& replace);

} // namespace diorama
