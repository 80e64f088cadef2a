#pragma once

#include "engine/world/live_array.h"
#include "engine/world/relay.h"

namespace diorama {

struct Tags {
    Names names;
};

/// Finds entities by their tags.
class TagIndex final : public System {
public:
    explicit TagIndex(World& world);

    std::vector<Entity> tagged(std::string_view tag) const;

private:
    World& world_;
    LiveArray<std::monostate> live_;
    Relay relay_;
};

/// Adds the policy `tags`.
void addTags(Schema& schema);

} // namespace diorama
