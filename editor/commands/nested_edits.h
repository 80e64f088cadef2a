#pragma once

#include "editor/commands/value_operations.h"

namespace diorama {

/// A record with that key, which is written in front of its other members.
Value withItemKey(const Value& item, const std::string& key);

/// A value within a list or a record of one entity. Items are counted, not named, so that one place suits
/// several entities.
class NestedValue {
public:
    /// `path` leads to the field `root`, and each of the `steps` on from there is a member's name or an
    /// item's index.
    NestedValue(const EntitySource& source, std::string id, Path path, const Field& root, Path steps)
        : source_(source), id_(std::move(id)), path_(std::move(path)), root_(root), steps_(std::move(steps)) {
    }

    /// As it is written, or else its default.
    Value get() const;

    // An override names only what these change, so that the rest goes on following the prefab.

    /// Null reverts it.
    Edit set(const Value& value) const;

    /// For a list.
    Edit add(const Value& item, const std::string& key) const;
    Edit remove(std::size_t index) const;
    Edit swapWithNext(std::size_t index) const;

private:
    struct Operation {
        /// Gives the new value.
        std::function<Value(const Value& old)> apply;

        /// The same as an edit of a list that has keys.
        std::function<Edit(const Path& list, const Value& old)> byKey;
    };

    Edit edit(const Operation& operation) const;

    const EntitySource& source_;
    std::string id_;
    Path path_;
    const Field& root_;
    Path steps_;
};

} // namespace diorama
