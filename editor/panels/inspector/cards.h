#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/panels/inspector/card.h"

namespace diorama {

/// The scene's note, for when nothing is selected.
Card* makeSceneCard(EntitySource& source);

/// The name, the active flag and the note.
Card* makeHeadCard(EntitySource& source, const std::string& id);

/// What is wrong with the entity. It hides itself when nothing is.
Card* makeProblemsCard(EntitySource& source, const std::string& id);

Card* makePoliciesCard(EntitySource& source, const std::string& id);

/// For an instance or one of its members: the prefab, and what is overridden.
Card* makePrefabCard(EntitySource& source, const std::string& id);

/// What one card shows: a component, or an item of one that is a list.
struct CardSubject {
    const ComponentType* type = nullptr;
    std::string key;
    /// The members of each of its fields that is a group; null for any other.
    std::vector<std::shared_ptr<const Fields>> members;

    bool operator==(const CardSubject&) const = default;
};

/// For an item of the current entity's list: the key of the like item of each of the entities, which has the
/// same first field, such as a script's source. Nothing if one of them has none.
std::optional<IdMap<std::string>> likeItemKeys(const World& world, const Ids& ids,
                                               const CardSubject& subject);

/// Its enabled flag and fields, and why it is not live.
Card* makeComponentCard(EntitySource& source, const std::string& id, const CardSubject& subject,
                        const EditorFeature& features);
/// The button that adds an item to a list.
Card* makeAddItemCard(EntitySource& source, const std::string& id, const ComponentType& type);

/// The init transforms in order, with their states.
Card* makeTransformsCard(EntitySource& source, const std::string& id);

} // namespace diorama
