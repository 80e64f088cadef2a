#pragma once

#include "engine/scene/check.h"

namespace diorama {

/// Finds what is wrong with an entity's components. Whatever gives a flag says whether it met a reference.
class FieldChecker {
public:
    explicit FieldChecker(const SceneChecker& checker) : checker_(checker) {}

    bool check(const Value& components, const Recipe& recipe, Diagnostics& out);

private:
    bool checkComponentOnce(const Member& component, const Recipe& recipe, Diagnostics& out);
    bool checkComponent(const Member& component, const Recipe& recipe, Diagnostics& out);
    bool checkFields(const ComponentType& type, const Value& fields, Diagnostics& out);
    bool checkValue(const Field& field, const Value& value, const Value& siblings, Diagnostics& out);
    bool checkList(const Field& field, const Value& list, Diagnostics& out);
    bool checkMembers(const Fields& members, const Value& group, Diagnostics& out);
    void checkFile(const Field& field, const Value& value, Diagnostics& out) const;
    void checkDefaultFiles(const Fields& fields, const Value& written, const Path& owner, Diagnostics& out);
    bool loadsItsFiles(const ComponentType& type) const;

    const SceneChecker& checker_;
    const Schema& schema_ = checker_.schema_;
    const Scene& scene_ = checker_.scene_;
    const SceneChecker::Surroundings& surroundings_ = checker_.surroundings_;

    /// The component whose own fields are being checked. Null within a group.
    const ComponentType* owner_ = nullptr;
};

} // namespace diorama
