#pragma once

#include "editor/model/entity_source.h"
#include "engine/timeline/track.h"

namespace diorama {

/// A key of a track, or an event.
struct KeyPlace {
    /// The row after the last track has the events.
    std::size_t row = 0;
    std::size_t index = 0;

    bool operator==(const KeyPlace&) const = default;
};

/// A copy of one timeline's tracks and events as they are written, to be changed and made into edits.
class KeySheet {
public:
    KeySheet(EntitySource& source, const std::string& id);

    std::size_t eventRow() const { return tracks_.size(); }
    std::vector<Value> keysOf(std::size_t row) const;

    /// Null if there is none.
    Value keyAt(const KeyPlace& place) const;

    /// With null, it removes that key.
    void replace(const KeyPlace& place, const Value& key);

    /// In place of the value of one that is at that time already. Events are given their `name`.
    KeyPlace setKey(std::size_t row, float time, const Value& value);

    std::optional<std::size_t> rowOf(const std::string& target, const std::string& field) const;
    std::size_t addTrack(const std::string& target, const std::string& field);
    void removeTrack(std::size_t row);

    /// Puts the keys in the order of their times, and gives where one has gone.
    KeyPlace sort(const KeyPlace& followed);

    Edits edits() const;

private:
    void setKeys(std::size_t row, std::vector<Value> keys);

    EntitySource* source_;
    std::string id_;
    std::vector<Value> tracks_;
    std::vector<Value> events_;
};

/// Times are written to the millisecond.
inline double roundedTime(double seconds) {
    return std::round(std::clamp(seconds, 0.0, 1e6) * 1000) / 1000;
}

} // namespace diorama
