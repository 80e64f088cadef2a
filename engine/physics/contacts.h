#pragma once

#include "engine/physics/touch.h"
#include "engine/world/world.h"

namespace diorama {

/// Turns what touches in each step into Enter, Stay and Exit. Whatever the callbacks do to the World, each
/// Enter is followed by one Exit.
class Contacts {
public:
    explicit Contacts(World& world);

    /// `isSolid` says whether an entity still has a collider, since a callback may have changed that.
    void update(std::span<const Touch> touches, const std::function<bool(Entity)>& isSolid);

    /// Ends all of an entity's contacts at once.
    void endAll(Entity entity);

private:
    enum Phase : std::uint8_t { kEnter, kStay, kExit };

    /// Whom it is told to, whom it is about, and whether either is a trigger.
    using Key = std::tuple<Entity, Entity, bool>;

    /// A contact has one for each side.
    struct Side {
        std::uint64_t lastStep = 0;
        bool hasEntered = false;
        glm::vec3 point{0};
        glm::vec3 normal{0};
        double time = 0;
    };

    void end(Key key);
    void emitExit(const Key& key);

    World& world_;
    std::array<std::array<const EventType*, 3>, 2> events_{};

    /// Ordered, so that callbacks come in the same order in every run.
    std::map<Key, Side> sides_;
    std::vector<std::pair<double, Key>> due_;
    std::uint64_t step_ = 0;
};

void addContactEvents(Schema& schema);

} // namespace diorama
