#include "editor/source/unique_names.h"

namespace diorama {

std::string UniqueNames::claim(Entity parent, const std::string& wanted) {
    const auto [entry, isNew] = byParent_.try_emplace(parent);
    Siblings& siblings = entry->second;
    for (Entity child = isNew ? world_.firstChild(parent) : Entity(); child;
         child = world_.nextSibling(child)) {
        siblings.names.insert(world_.label(child));
    }

    const std::size_t lastLetter = wanted.find_last_not_of("0123456789");
    const bool isNumbered =
        lastLetter != std::string::npos && lastLetter + 1 < wanted.size() && wanted[lastLetter] == ' ';
    const std::string stem = isNumbered ? wanted.substr(0, lastLetter) : wanted;

    std::string name = wanted;
    int& number = siblings.lastNumberOfStem.try_emplace(stem, 1).first->second;
    while (!siblings.names.insert(name).second) {
        name = stem + ' ' + std::to_string(++number);
    }
    return name;
}

} // namespace diorama
