#pragma once

#include "engine/world/world.h"

#include <unordered_set>

namespace diorama {

/// "Crate" for "Crate 12".
std::string withoutNumber(const std::string& name);

/// Hands out names that no sibling has: "Crate", then "Crate 2".
class UniqueNames {
public:
    explicit UniqueNames(const World& world) : world_(world) {}

    std::string claim(Entity parent, const std::string& wanted);

private:
    struct Siblings {
        std::unordered_set<std::string> names;
        std::map<std::string, int> lastNumberOfStem;
    };

    const World& world_;
    std::map<Entity, Siblings> byParent_;
};

} // namespace diorama
