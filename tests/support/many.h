#pragma once

#include <functional>
#include <string>

namespace diorama {

/// The entities that `entityText` gives for 0, 1, ..., each followed by a comma and a new line.
inline std::string manyEntities(int count, const std::function<std::string(int number)>& entityText) {
    std::string all;
    for (int number = 0; number < count; ++number) {
        all += entityText(number) + ",\n";
    }
    return all;
}

} // namespace diorama
