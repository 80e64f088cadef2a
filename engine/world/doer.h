#pragma once

#include "engine/schema/entity.h"
#include <string_view>

namespace diorama {

/// Who is changing a World just now. Its texts last only as long as that does.
struct Doer {
    /// `Hand` is the user or the host. `Itself` is a field that advances alone, such as an animator's time.
    enum class Kind : unsigned char { Hand, Loading, System, Script, Message, Timeline, Itself };

    Kind kind = Kind::Hand;
    /// The system's name, the message's topic, or the scene that is being loaded.
    std::string_view name;

    /// The line of the script, which for a message is the one that sent it.
    std::string_view file;
    int line = 0;

    /// The one that has the script or the timeline.
    Entity entity;
};

} // namespace diorama
