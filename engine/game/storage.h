#pragma once

#include "engine/world/world.h"

namespace diorama {

/// What a game keeps between runs. Each change is written at once, so a crash loses none.
class Storage final : public System {
public:
    explicit Storage(World& world) : world_(world) {}

    /// Null if there is none.
    Value get(std::string_view key);

    /// Null removes it. Nothing changes if it is refused for its size, which throws std::invalid_argument.
    void set(const std::string& key, const Value& value);

private:
    const Value& all();

    World& world_;
    std::optional<Value> all_;
};

} // namespace diorama
