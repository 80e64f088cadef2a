#pragma once

#include "engine/render/components.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"
#include <set>

namespace diorama {

/// Tells what is wrong with models that are drawn all the same, such as a missing image. It does so once for
/// each model, and never keeps a game from starting.
class ModelProblems {
public:
    explicit ModelProblems(World& world);

    void check(Diagnostics& out) const;

private:
    void note(Entity entity);
    Diagnostics problemsOf(Entity entity) const;

    World& world_;
    LiveArray<std::monostate> flawed_;

    /// In a running game, the messages that have been reported.
    std::set<std::string> reported_;
    Relay relay_;
};

} // namespace diorama
