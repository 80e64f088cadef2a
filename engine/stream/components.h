#pragma once

#include <cstdint>

namespace diorama {

/// stream_feature.cpp describes each field.
struct Stream {
    enum class When : std::uint8_t { Near, Always, Never };

    When when = When::Near;
    float distance = 100;
    float margin = 20;
};

} // namespace diorama
