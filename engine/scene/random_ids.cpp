#include "engine/scene/random_ids.h"

namespace diorama {

std::string RandomIds::next() {
    constexpr std::string_view kLetters = "0123456789abcdefghijklmnopqrstuvwxyz";

    std::string id(10, ' ');
    for (char& letter : id) {
        letter = kLetters[random_() % kLetters.size()];
    }
    return id;
}

} // namespace diorama
