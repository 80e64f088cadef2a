#include "engine/ui/input.h"

#include "engine/schema/near_miss.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace diorama {

std::span<const std::string> keyNames() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all{
            "space", "enter", "escape", "tab",  "backspace", "delete",     "left",        "right",
            "up",    "down",  "shift",  "ctrl", "alt",       "mouse_left", "mouse_right", "mouse_middle"};
        for (const char letter : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789")) {
            all.emplace_back(1, letter);
        }
        for (int number = 1; number <= 12; ++number) {
            all.push_back(fmt::format("f{}", number));
        }
        return all;
    }();
    return names;
}

std::string characterKeyName(char32_t printed, char place) {
    const auto isLetter = [](char32_t letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; };
    if (isLetter(printed)) {
        return {static_cast<char>(printed | 0x20)};
    }
    if (isLetter(static_cast<unsigned char>(place))) {
        return {static_cast<char>(place | 0x20)};
    }
    return place >= '0' && place <= '9' ? std::string{place} : std::string();
}

void Input::setKey(std::string_view key, bool down) {
    if (std::ranges::count(keyNames(), key) == 0 || next_.down[indexOf(key)] == down) {
        return;
    }

    next_.down[indexOf(key)] = down;
    (down ? next_.pressed : next_.released)[indexOf(key)] = true;
    if (down && key == "mouse_left") {
        next_.clickPlace = next_.mouse;
    }
}

void Input::setMouse(glm::vec2 position) {
    if (std::exchange(hasSeenMouse_, true)) {
        next_.movement += position - next_.mouse;
    }
    next_.mouse = position;
    next_.hasMouse = true;
}

void Input::moveLockedMouse(glm::vec2 movement) {
    next_.movement += movement;
    next_.mouse = screenSize_ / 2.0f;
    next_.hasMouse = true;

    // Where the pointer comes back is no movement.
    hasSeenMouse_ = false;
}

void Input::releaseAll() {
    next_.released |= std::exchange(next_.down, {});
}

void Input::beginFrame() {
    now_ = next_;
    next_ = {
        .down = now_.down, .mouse = now_.mouse, .clickPlace = now_.clickPlace, .hasMouse = now_.hasMouse};
}

std::size_t Input::indexOf(std::string_view key) {
    const auto found = std::ranges::find(keyNames(), key);
    if (found == keyNames().end()) {

        throw std::invalid_argument(
            fmt::format("unknown key '{}'{}", key, thenSuggest(didYouMean(key, keyNames()))));
    }
    return found - keyNames().begin();
}

} // namespace diorama
