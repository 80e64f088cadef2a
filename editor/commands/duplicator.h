#pragma once

#include "editor/commands/unique_names.h"
#include "editor/model/entity_source.h"

namespace diorama {

/// Makes copies of some entities with their descendants. References between them follow the copies, and each
/// copy goes after the earlier ones of its original.
class Duplicator {
public:
    Duplicator(EntitySource& source, const Ids& ids);

    /// One more copy of each. `changes` are values for the originals, which the copies get instead.
    void addCopies(const Edits& changes);

    /// It selects all the copies.
    const Change& change() const { return change_; }
    void submit();

private:
    EntitySource& source_;
    std::vector<InsertEntity> originals_;
    UniqueNames names_;
    Change change_;
    IdMap<std::string> originalOf_;
};

} // namespace diorama
