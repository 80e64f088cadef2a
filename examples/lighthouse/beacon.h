#pragma once

#include "engine/schema/schema.h"

namespace lighthouse {

/// A slice of the horizon, to which the light shows one colour.
struct Sector {
    float from = 0;
    float to = 90;
    diorama::Color color{{1, 0.2f, 0.1f, 1}};
};

/// What an author sets.
struct Beacon {
    std::string code = "#..";
    float beat = 0.5f;
    std::string chart;
    std::vector<Sector> sectors;
};

/// The built-in Schema, with the policy `beacon` and the script `native:sweep`.
diorama::Schema schemaWithBeacons();

} // namespace lighthouse
