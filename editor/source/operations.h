#pragma once

#include "editor/source/entity_source.h"

#include <QCoreApplication>

namespace diorama {

/// What users do to entities, turned into Edits. Each is one undo step.
class Operations {
    Q_DECLARE_TR_FUNCTIONS(Operations)

public:
    explicit Operations(EntitySource& source) : source_(source), world_(source.world()) {}

    /// Gives the entity an id and a name that its siblings lack, and selects it.
    void create(SceneEntity entity, const std::string& parent);

    /// References between the copied entities follow the copies.
    void duplicate(const Ids& ids);
    void remove(const Ids& ids);

    /// Keeps each entity where it is in the world.
    void move(const Ids& ids, const std::string& parent, const std::string& before);

    void rename(const std::string& id, const std::string& name);
    void setActive(const Ids& ids, bool active);

    /// Deactivates them all if any is active.
    void toggleActive(const Ids& ids);

    /// `owner` is the path of a component, or of an item of one.
    void setEnabled(const std::string& id, const Path& owner, bool enabled);

    void addItem(const std::string& id, const std::string& component, const Value& fields);
    void removeItem(const std::string& id, const std::string& component, const std::string& key);
    /// An empty `before` is the last place.
    void moveItem(const std::string& id, const std::string& component, const std::string& key,
                  const std::string& before);

    /// Null reverts the field to its default.
    Result<void> setField(const std::string& id, const Path& path, const Value& value,
                          Gesture gesture = Gesture::None);

    void addPolicy(const std::string& id, const std::string& policy);

    /// Keeps what the policy required, and the values of its components.
    void removePolicy(const std::string& id, const std::string& policy);

    /// Why adding a policy would break the entity, or empty.
    std::string objectionTo(const std::string& id, const std::string& policy) const;

private:
    /// Those without an ancestor among them, in the tree's order.
    std::vector<Entity> topmost(const Ids& ids) const;
    /// If a move breaks a cycle of parents, the entity that was made a root goes where its file put it.
    void honourHeldParent(Entity moved, Entity newParent, Edits& out) const;
    QString subjectText(const Ids& ids) const;
    void setPolicies(const std::string& id, const Names& policies, const QString& label);

    EntitySource& source_;
    const World& world_;
};

} // namespace diorama
