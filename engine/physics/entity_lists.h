#pragma once

#include "engine/schema/entity.h"

#include <algorithm>
#include <vector>

namespace diorama {

inline void sortAndDeduplicate(std::vector<Entity>& entities) {
    std::ranges::sort(entities);
    entities.erase(std::unique(entities.begin(), entities.end()), entities.end());
}

} // namespace diorama
