#pragma once

#include "assets/result.h"
#include <string>

namespace lighthouse {

/// A file of our own kind, which several beacons can share. Its first line is a code.
struct Chart {
    std::string code;
};

inline diorama::Result<Chart> parseChart(const std::string& bytes) {
    const std::string code = bytes.substr(0, bytes.find_first_of("\r\n"));
    if (code.empty()) {
        return diorama::failure("its first line is empty");
    }
    return Chart{code};
}

} // namespace lighthouse
