#include "engine/sound/buses.h"

#include "engine/schema/near_miss.h"
#include <algorithm>

namespace diorama {

Result<Buses> Buses::from(const Value& written) {
    if (!written.isObject() && !written.isNull()) {
        return failure("expected an object with a volume for each bus, found {}", describe(written));
    }

    Buses buses;
    for (const auto& [name, volume] : written.members()) {
        if (!volume.isNumber() || volume.number() < 0 || volume.number() > kLoudest) {
            return failure("bus '{}': expected a volume from 0 to {}, found {}", name, kLoudest,
                           describe(volume));
        }
        buses.buses_[name].volume = static_cast<float>(volume.number());
    }
    return buses;
}

Result<Buses::Bus*> Buses::find(std::string_view name) {
    if (const auto found = buses_.find(name); found != buses_.end()) {
        return &found->second;
    }

    const std::string suggestion = didYouMean(name, names());
    return failure("unknown bus '{}'; {}", name,
                   suggestion.empty() ? "add it to the buses in the project's settings" : suggestion);
}

std::vector<std::string> Buses::names() const {
    std::vector<std::string> all;
    std::ranges::transform(buses_, std::back_inserter(all), [](const auto& bus) { return bus.first; });
    return all;
}

} // namespace diorama
