#pragma once

#include "engine/world/world.h"

#include <set>

namespace diorama {

/// Entities that the user has marked. It is theirs alone: not in the scene, and not in its history.
class Mark {
public:
    bool isOn(std::string_view id) const { return ids_.contains(id); }
    void set(const std::string& id, bool on) {
        if (on) {
            ids_.insert(id);
        } else {
            ids_.erase(id);
        }
    }

    /// Whether it is on the entity or on an ancestor.
    bool covers(const World& world, Entity entity) const {
        if (!isEmpty()) {
            for (Entity above = entity; above; above = world.parent(above)) {
                if (isOn(world.id(above)) || outsideIsolated_.contains(world.id(above))) {
                    return true;
                }
            }
        }
        return !aroundIsolated_.empty() && aroundIsolated_.contains(world.id(entity));
    }

    bool isEmpty() const { return ids_.empty() && !isIsolating(); }

    /// Has it cover all else that there is now too, until it is called with nothing. That is never stored.
    void isolate(const World& world, const std::vector<Entity>& roots);
    bool isIsolating() const { return !outsideIsolated_.empty() || !aroundIsolated_.empty(); }

    const std::set<std::string, std::less<>>& ids() const { return ids_; }

private:
    std::set<std::string, std::less<>> ids_;

    /// The ancestors of what is isolated, which count without their descendants, and their other children.
    std::set<std::string, std::less<>> aroundIsolated_;
    std::set<std::string, std::less<>> outsideIsolated_;
};

struct Marks {
    /// Not drawn by the editor's camera.
    Mark hidden;
    /// Neither picked nor moved in the viewport.
    Mark locked;

    /// In the hierarchy. A row that is in neither is open in a small scene.
    Mark expanded;
    Mark collapsed;

    /// Whether the viewport may pick or move it: it is neither hidden nor locked.
    bool allowEditing(const World& world, Entity entity) const {
        return !hidden.covers(world, entity) && !locked.covers(world, entity);
    }
};

} // namespace diorama
