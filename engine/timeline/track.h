#pragma once

#include "engine/timeline/components.h"
#include "engine/world/world.h"

namespace diorama {

/// From "active", "light.enabled", "transform.position" or "script.0.properties.speed" to a path from the
/// entity.
Path pathOfTrack(std::string_view field);
std::string trackNameOf(const Path& path);

/// A track whose field has been found on its target, and whose keys have been read.
class BoundTrack {
public:
    /// `owner` has the timeline, and is the target of a track that names none.
    static Result<BoundTrack> bind(const World& world, Entity owner, const TimelineTrack& track);

    Entity target() const { return target_; }
    const Field& field() const { return *field_; }
    const Path& path() const { return path_; }

    /// Nothing if it has no keys.
    std::optional<FieldValue> valueAt(float time) const;

    /// It writes only when its own value has changed, so a field that it leaves level is free for scripts.
    void apply(World& world, float time);

private:
    struct Key {
        float time;
        FieldValue value;
        Ease ease;
    };

    FieldValue between(const FieldValue& from, const FieldValue& to, float part) const;
    void write(World& world, const FieldValue& value) const;

    Entity target_;
    Path path_;
    std::shared_ptr<const Field> field_;

    /// Null for `active`.
    const ComponentType* component_ = nullptr;
    bool turnsTheShortWay_ = false;

    std::vector<Key> keys_;
    std::optional<FieldValue> written_;
};

} // namespace diorama
