#pragma once

#include "engine/physics/simulation/solver.h"

#include <queue>

namespace diorama {

/// Continuous collision. It finds where the sweeps of fast bodies would take them into something, and solves
/// each of those impacts at its own moment, the earliest first.
class Impacts {
public:
    /// `wake` is called for each dynamic body that is hit.
    Impacts(Space& space, Solver& solver, std::function<void(Body&)> wake);

    void resolve(std::span<Body* const> moving);

private:
    struct Impact {
        bool operator>(const Impact& other) const {
            return std::pair(time, order) > std::pair(other.time, other.order);
        }

        double time;
        std::size_t order;

        /// The first is dynamic.
        const BodyPart* first;
        const BodyPart* second;

        /// How many sweeps the two had. A new one makes the impact out of date.
        std::size_t sweeps;

        /// For shapes that have sunk so deep that only the first one's centre still tells which way is out.
        std::optional<Separation> centre;
    };

    void predict(const Body& body, double from, const std::function<bool(const Body&)>& counts);
    void predict(const BodyPart& first, const BodyPart& second, double from);
    void collide(const Impact& impact, std::span<Body* const> bodies);

    Space& space_;
    Solver& solver_;
    std::function<void(Body&)> wake_;
    std::priority_queue<Impact, std::vector<Impact>, std::greater<>> queue_;
    std::size_t predicted_ = 0;
    std::vector<Contact> contacts_;
};

} // namespace diorama
