#include "engine/crowd/separation.h"

#include <glm/gtc/constants.hpp>

#include <algorithm>
#include <bit>
#include <numeric>

namespace diorama {
namespace {

constexpr int kPushRounds = 8;

/// A step of more than so many of its own widths is a jump, which nothing blocks.
constexpr float kLongestWalk = 8;

/// Discs are paired while they are this many times as far apart as touching ones, since pushing moves them.
constexpr float kPairReach = 1.3f;

/// An overlap of up to this part of a radius is left alone, so that a crowd comes to rest.
constexpr float kSlack = 0.03f;

/// A cell whose discs cover it this many times over is a heap, which pushing would take very long to undo.
constexpr float kHeapCover = 3;

float turnOf(std::size_t number) {
    return static_cast<float>(std::fmod(static_cast<double>(number) * glm::golden_ratio<double>(), 1.0)) *
           glm::two_pi<float>();
}

/// Of length 1. Two that are in one place get a direction from their numbers.
glm::vec2 directionOf(glm::vec2 apart, float distance, std::size_t number) {
    return distance > 1e-6f ? apart / distance
                            : glm::vec2(std::cos(turnOf(number)), std::sin(turnOf(number)));
}

bool shareHeight(const Disc& a, const Disc& b) {
    return a.bottom < b.top && b.bottom < a.top;
}

} // namespace

void DiscSeparator::run(std::span<Disc> discs) {
    comparisons_ = 0;
    if (discs.empty()) {
        return;
    }

    // A disc must not step over a neighbour, so a long step is taken in parts.
    float parts = 1;
    wantedSteps_.clear();
    for (Disc& disc : discs) {
        const float widths = glm::length(disc.step) / (2 * disc.radius);
        if (widths > kLongestWalk) {
            disc.place += disc.step;
            wantedSteps_.emplace_back(0);
        } else {
            wantedSteps_.push_back(disc.step);
            parts = std::max(parts, std::ceil(widths));
        }
    }

    for (int part = 0; part < static_cast<int>(parts); ++part) {
        for (std::size_t i = 0; i < discs.size(); ++i) {
            discs[i].step = wantedSteps_[i] / parts;
        }
        takeSteps(discs);
    }
}

void DiscSeparator::takeSteps(std::span<Disc> discs) {
    longestStep_ = 0;
    float radii = 0;
    for (const Disc& disc : discs) {
        longestStep_ = std::max(longestStep_, glm::length(disc.step));
        radii += disc.radius;
    }
    cellSize_ = 2 * radii / static_cast<float>(discs.size()) * kPairReach * 1.01f + 2 * longestStep_;

    fillGrid(discs);
    if (scatterHeaps(discs)) {
        fillGrid(discs);
    }

    findPairs(discs);
    blockSteps(discs);
    for (int round = 0; round < kPushRounds; ++round) {
        pushApart(discs);
    }
}

void DiscSeparator::fillGrid(std::span<const Disc> discs) {
    cells_.resize(discs.size());
    members_.resize(discs.size());
    starts_.assign(std::bit_ceil(discs.size() * 2) + 1, 0);

    for (std::size_t i = 0; i < discs.size(); ++i) {
        cells_[i] = glm::clamp(glm::floor(discs[i].place / cellSize_), -1e9f, 1e9f);
        ++starts_[bucketOf(cells_[i])];
    }

    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto i = static_cast<std::uint32_t>(discs.size()); i-- > 0;) {
        members_[--starts_[bucketOf(cells_[i])]] = i;
    }
}

std::size_t DiscSeparator::bucketOf(glm::ivec2 cell) const {
    return (static_cast<std::uint32_t>(cell.x) + static_cast<std::uint32_t>(cell.y) * 7919U) &
           (starts_.size() - 2);
}

std::span<const std::uint32_t> DiscSeparator::membersOf(std::size_t bucket) const {
    return std::span(members_).subspan(starts_[bucket], starts_[bucket + 1] - starts_[bucket]);
}

bool DiscSeparator::scatterHeaps(std::span<Disc> discs) {
    constexpr std::size_t kSmallestHeap = 8;
    bool hasScattered = false;

    for (std::size_t bucket = 0; bucket + 1 < starts_.size(); ++bucket) {
        const std::span<const std::uint32_t> members = membersOf(bucket);
        if (members.size() < kSmallestHeap) {
            continue;
        }

        heap_.clear();
        float covered = 0;
        for (const std::uint32_t member : members) {
            if (cells_[member] == cells_[members.front()] &&
                shareHeight(discs[member], discs[members.front()])) {
                heap_.push_back(member);
                covered += std::min(glm::pi<float>() * discs[member].radius * discs[member].radius,
                                    cellSize_ * cellSize_ / 2);
            }
        }
        if (covered < kHeapCover * cellSize_ * cellSize_) {
            continue;
        }

        // Laid out like the seeds of a sunflower, which are evenly spaced.
        const glm::vec2 middle = discs[heap_.front()].place;
        float area = 0;
        for (std::size_t i = 0; i < heap_.size(); ++i) {
            Disc& disc = discs[heap_[i]];
            area += 1.5f * disc.radius * disc.radius;
            disc.place = middle + directionOf({}, 0, i) * std::sqrt(area);
        }
        hasScattered = true;
    }
    return hasScattered;
}

void DiscSeparator::findPairs(std::span<const Disc> discs) {
    pairs_.clear();
    for (std::uint32_t i = 0; i < discs.size(); ++i) {
        // Each pair is the larger disc's to find.
        const Disc& disc = discs[i];
        const auto consider = [&](std::uint32_t other) {
            ++comparisons_;
            const Disc& near = discs[other];
            if (std::pair(near.radius, other) < std::pair(disc.radius, i) && shareHeight(disc, near) &&
                glm::distance(disc.place, near.place) < (disc.radius + near.radius) * kPairReach +
                                                            glm::length(disc.step) + glm::length(near.step)) {
                pairs_.push_back({i, other});
            }
        };

        const float cells = std::ceil((2 * disc.radius * kPairReach + 2 * longestStep_) / cellSize_);
        if (4 * cells * cells > static_cast<float>(discs.size())) {
            std::ranges::for_each(members_, consider);
            continue;
        }

        const auto range = static_cast<int>(cells);
        for (int y = -range; y <= range; ++y) {
            for (int x = -range; x <= range; ++x) {
                const glm::ivec2 cell = cells_[i] + glm::ivec2(x, y);
                for (const std::uint32_t other : membersOf(bucketOf(cell))) {
                    if (cells_[other] == cell) {
                        consider(other);
                    }
                }
            }
        }
    }
}

void DiscSeparator::blockSteps(std::span<Disc> discs) {
    // Nobody presses on a neighbour, so however many walk to one spot, no pressure builds up in the middle.
    const auto forEachExcess = [&](const auto& act) {
        for (const auto [first, second] : pairs_) {
            const glm::vec2 apart = discs[second].place - discs[first].place;
            const float distance = glm::length(apart);
            const glm::vec2 way = directionOf(apart, distance, first);
            const float room = std::max(distance - discs[first].radius - discs[second].radius, 0.0f) / 2;

            for (const auto& [mover, towards] : {std::pair(first, way), {second, -way}}) {
                const bool hasRightOfWay =
                    discs[mover].distanceLeft < discs[mover == first ? second : first].distanceLeft;
                if (const float excess = glm::dot(discs[mover].step, towards) - room;
                    excess > 1e-6f && !hasRightOfWay) {
                    act(mover, towards, excess, room);
                }
            }
        }
    };

    blockers_.assign(discs.size(), 0);
    forEachExcess([&](std::uint32_t mover, glm::vec2, float, float) { ++blockers_[mover]; });

    // It slides along what is in its way, and goes round a lone neighbour even if that is dead ahead.
    forEachExcess([&](std::uint32_t mover, glm::vec2 towards, float excess, float) {
        const glm::vec2 aside(-towards.y, towards.x);
        glm::vec2& step = discs[mover].step;
        step += (aside * (blockers_[mover] == 1 ? std::copysign(0.3f, glm::dot(step, aside) + 1e-6f) : 0) -
                 towards) *
                excess;
    });

    // Where sliding along one leads into another, it stops short.
    forEachExcess([&](std::uint32_t mover, glm::vec2, float excess, float room) {
        discs[mover].step *= room / (room + excess);
    });

    for (Disc& disc : discs) {
        disc.place += disc.step;
    }
}

void DiscSeparator::pushApart(std::span<Disc> discs) const {
    for (const auto [first, second] : pairs_) {
        Disc& larger = discs[first];
        Disc& smaller = discs[second];
        const glm::vec2 apart = smaller.place - larger.place;
        const float distance = glm::length(apart);

        if (const float overlap = larger.radius + smaller.radius - distance;
            overlap > kSlack * smaller.radius) {
            const glm::vec2 push = directionOf(apart, distance, first + second) * overlap;
            const float share = larger.radius * larger.radius /
                                (larger.radius * larger.radius + smaller.radius * smaller.radius);
            smaller.place += push * share;
            larger.place -= push * (1 - share);
        }
    }
}

} // namespace diorama
