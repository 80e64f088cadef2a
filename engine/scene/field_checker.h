#pragma once

#include "engine/scene/check.h"

namespace diorama {

/// Finds what is wrong with an entity's components. Each check returns whether it met a reference to an
/// entity.
class FieldChecker {
public:
    explicit FieldChecker(const SceneChecker& checker) : checker_(checker) {}

    bool check(const Value& components, const Recipe& recipe, Diagnostics& out) const;

private:
    bool checkComponentOnce(const Member& component, const Recipe& recipe, Diagnostics& out) const;
    bool checkComponent(const Member& component, const Recipe& recipe, Diagnostics& out) const;
    bool checkFields(const ComponentType& type, const Value& fields, Diagnostics& out) const;

    // `owner` is the component that declares the field. It is null where a missing file must be reported here
    // in any case, as within a group.
    bool checkValue(const Field& field, const Value& value, const Value& siblings, const ComponentType* owner,
                    Diagnostics& out) const;
    bool checkList(const Field& field, const Value& list, const ComponentType* owner, Diagnostics& out) const;
    bool checkMembers(const Fields& members, const Value& group, const ComponentType* owner,
                      Diagnostics& out) const;
    void checkFile(const Field& field, const Value& value, const ComponentType* owner,
                   Diagnostics& out) const;
    void checkDefaultFiles(const Fields& fields, const Value& written, const Path& prefix,
                           const ComponentType* owner, Diagnostics& out) const;

    /// If so, an init transform reports a file that is missing.
    bool loadsItsFiles(const ComponentType& type) const;

    const SceneChecker& checker_;
    const Schema& schema_ = checker_.schema_;
    const Scene& scene_ = checker_.scene_;
    const SceneChecker::Surroundings& surroundings_ = checker_.surroundings_;
};

} // namespace diorama
