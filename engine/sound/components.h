#pragma once

#include "engine/sound/buses.h"
#include "engine/sound/sound_file.h"

namespace diorama {

// Authored. sound_feature.cpp describes each field.

struct Sound {
    std::string source;
    float volume = 1;
    float pitch = 1;
    bool loop = false;
    bool autoplay = true;
    std::string bus = "effects";

    bool spatial = true;
    float near = 4;
    float range = 50;
};

struct Listener {};

// Derived.

struct LoadedSound {
    /// Null if it names none.
    std::shared_ptr<const SoundFile> file;
    const Buses::Bus* bus = nullptr;
};

} // namespace diorama
