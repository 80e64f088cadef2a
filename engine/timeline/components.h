#pragma once

#include "engine/schema/descriptions.h"
#include "engine/schema/easing.h"

namespace diorama {

// Authored. timeline_feature.cpp describes each field.

struct TimelineKey {
    float time = 0;
    Value value;
    Ease ease = Ease::Linear;
};

struct TimelineTrack {
    EntityRef target;
    std::string field;
    std::vector<TimelineKey> keys;
    bool spin = false;
};

struct TimelineEvent {
    float time = 0;
    std::string name;
};

struct Timeline {
    std::vector<TimelineTrack> tracks;
    std::vector<TimelineEvent> events;
    float time = 0;
    float speed = 1;
    bool loop = false;
    bool playing = true;
    std::optional<float> length;
    bool realTime = false;
    EntityRef trigger;

    /// Its `length`, or else the time of its last key or event.
    float duration() const;
};

} // namespace diorama
