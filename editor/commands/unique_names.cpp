#include "editor/commands/unique_names.h"

namespace diorama {

std::string withoutNumber(const std::string& name) {
    const std::size_t lastLetter = name.find_last_not_of("0123456789");
    const bool isNumbered =
        lastLetter != std::string::npos && lastLetter + 1 < name.size() && name[lastLetter] == ' ';
    return isNumbered ? name.substr(0, lastLetter) : name;
}

std::string UniqueNames::claim(Entity parent, const std::string& wanted) {
    const std::string stem = withoutNumber(wanted);

    // Mostly one name is wanted, and then only those that begin like it matter. A second stem brings in the
    // rest.
    Siblings& siblings = byParent_[parent];
    const auto [last, isNewStem] = siblings.lastNumberOfStem.try_emplace(stem, 1);
    const std::size_t stems = siblings.lastNumberOfStem.size();
    if (isNewStem && stems <= 2) {
        for (Entity child = world_.firstChild(parent); child; child = world_.nextSibling(child)) {
            if (stems == 2 || world_.label(child).starts_with(stem)) {
                siblings.names.insert(world_.label(child));
            }
        }
    }

    std::string name = wanted;
    while (!siblings.names.insert(name).second) {
        name = stem + ' ' + std::to_string(++last->second);
    }
    return name;
}

} // namespace diorama
