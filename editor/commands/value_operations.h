#pragma once

#include "editor/model/selected.h"
#include <QCoreApplication>

namespace diorama {

/// A flag is written only when it is off, except in an override.
std::optional<Value> flagValue(std::string_view id, bool on);

using ValueFor = std::function<Value(const std::string& id)>;

/// What users do to the names, flags, fields, lists and policies of entities. Each is one undo step.
class ValueOperations {
    Q_DECLARE_TR_FUNCTIONS(ValueOperations)

public:
    explicit ValueOperations(EntitySource& source) : source_(source), world_(source.world()) {}

    void rename(const std::string& id, const std::string& name);
    void setActive(const Ids& ids, bool active);

    /// Deactivates them all if any is active.
    void toggleActive(const Ids& ids);

    /// `owner` is the path of a component, or of an item of one.
    void setEnabled(const Ids& ids, const Path& owner, bool enabled);

    std::string newItemKey() const;
    void addItem(const Ids& ids, const std::string& component, const Value& fields);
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

private:
    EntitySource& source_;
    const World& world_;
};

} // namespace diorama
