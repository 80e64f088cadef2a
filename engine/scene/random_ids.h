#pragma once

#include <random>
#include <string>

namespace diorama {

/// Makes ids that two people adding entities on two branches will not both pick.
class RandomIds {
public:
    std::string next();

private:
    std::mt19937_64 random_{(std::uint64_t{std::random_device()()} << 32) | std::random_device()()};
};

} // namespace diorama
