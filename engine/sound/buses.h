#pragma once

#include "assets/result.h"
#include "engine/schema/value.h"

#include <map>

namespace diorama {

/// Groups of sounds that share a volume. All pass through "master".
class Buses {
public:
    struct Bus {
        float volume = 1;
        bool isPaused = false;
    };

    /// From the setting "buses", which adds to "master", "music" and "effects".
    static Result<Buses> from(const Value& written);

    /// The pointer lasts as long as this.
    Result<Bus*> find(std::string_view name);
    const Bus& master() const { return buses_.find("master")->second; }
    std::vector<std::string> names() const;

private:
    std::map<std::string, Bus, std::less<>> buses_{{"effects", {}}, {"master", {}}, {"music", {}}};
};

inline constexpr double kLoudest = 4;

} // namespace diorama
