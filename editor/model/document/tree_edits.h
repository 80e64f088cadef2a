#pragma once

#include "engine/scene/edit.h"
#include "engine/world/world.h"

namespace diorama {

/// Collects what happens to a World's tree, whoever does it, as the Edits that panels expect.
class TreeEdits final : private TreeObserver {
public:
    explicit TreeEdits(World& world) : world_(world) {}

    void start() { world_.observeTree(*this); }
    void add(Edit edit) { edits_.push_back(std::move(edit)); }
    Edits take() { return std::exchange(edits_, {}); }

private:
    void onCreated(Entity entity) override {
        add(InsertEntity{{{{.id = world_.id(entity)}, world_.id(world_.parent(entity))}},
                         world_.id(world_.nextSibling(entity))});
    }

    void onReparented(Entity entity) override {
        add(MoveEntity{world_.id(entity), world_.id(world_.parent(entity)),
                       world_.id(world_.nextSibling(entity))});
    }

    void onDestroyed(Entity entity) override { add(RemoveEntity{world_.id(entity)}); }

    World& world_;
    Edits edits_;
};

} // namespace diorama
