#pragma once

#include "editor/source/entity_source.h"
#include "editor/source/keep_placement.h"
#include "editor/source/selected.h"

#include <QCoreApplication>

namespace diorama {

/// A flag is written only when it is off, except in an override.
std::optional<Value> flagValue(std::string_view id, bool on);

using ValueFor = std::function<Value(const std::string& id)>;

/// What users do to entities, turned into Edits. Each is one undo step.
class Operations {
    Q_DECLARE_TR_FUNCTIONS(Operations)

public:
    explicit Operations(EntitySource& source) : source_(source), world_(source.world()) {}

    /// Gives the entity an id and a name that its siblings lack, and selects it.
    void create(SceneEntity entity, const std::string& parent, Gesture gesture = Gesture::None);

    /// References between the copied entities follow the copies.
    void duplicate(const Ids& ids);
    Result<void> remove(const Ids& ids);

    /// Puts them on the clipboard, and removes them.
    void cut(const Ids& ids);
    /// Puts them under a new entity in their midst, below the nearest ancestor that they share.
    void group(const Ids& ids);
    /// Inserts a scene's entities after the current one, in the same place in the world. They keep the ids
    /// that are free.
    void paste(const Scene& copied);

    /// Keeps each entity where it is in the world.
    Result<void> move(const Ids& ids, const std::string& parent, const std::string& before,
                      Gesture gesture = Gesture::None);

    void rename(const std::string& id, const std::string& name);
    void setActive(const Ids& ids, bool active);

    /// Deactivates them all if any is active.
    void toggleActive(const Ids& ids);
    /// Takes it off them all if all have it. This is no undo step.
    void toggleMark(Mark Marks::*mark, const Ids& ids);

    /// `owner` is the path of a component, or of an item of one.
    void setEnabled(const Ids& ids, const Path& owner, bool enabled);

    std::string newItemKey() const;
    void addItem(const std::string& id, const std::string& component, const Value& fields);
    void removeItem(const std::string& id, const std::string& component, const std::string& key);
    /// An empty `before` is the last place.
    void moveItem(const std::string& id, const std::string& component, const std::string& key,
                  const std::string& before);

    /// Null reverts the field to its default, or in an instance to the prefab's value.
    Result<void> setField(const Ids& ids, const Path& path, const Value& value,
                          Gesture gesture = Gesture::None);
    /// With a value of its own for each.
    Result<void> setEach(const Ids& ids, const Path& path, const ValueFor& valueFor,
                         Gesture gesture = Gesture::None);

    void addPolicy(const Ids& ids, const std::string& policy);

    /// Keeps what the policy required, and the values of its components.
    void removePolicy(const Ids& ids, const std::string& policy);

    /// Why adding a policy would break one of them, or empty.
    std::string objectionTo(const Ids& ids, const std::string& policy) const;

    /// "Crate", or "3 Entities".
    QString subjectText(const Ids& ids) const;

private:
    Result<void> removeAs(const QString& label, const Ids& ids);
    void explain(Kept kept);
    /// If a move breaks a cycle of parents, the entity that was made a root goes where its file put it.
    void honourHeldParent(Entity moved, Entity newParent, Edits& out) const;

    EntitySource& source_;
    const World& world_;
};

} // namespace diorama
