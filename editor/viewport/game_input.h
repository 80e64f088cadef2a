#pragma once

#include "engine/ui/input.h"

#include <map>

class QEvent;
class QKeyEvent;

namespace diorama {

/// Passes the viewport's keys and mouse on to a running game.
class GameInput {
public:
    /// False for an event that is the editor's.
    bool take(QEvent& event, Input& input, bool isMouseLocked);

private:
    void takeKey(const QKeyEvent& event, Input& input);

    /// By scan code, since Shift can give a key another name while it is held.
    std::map<std::uint32_t, std::string> held_;
};

} // namespace diorama
