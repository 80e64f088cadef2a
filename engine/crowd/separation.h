#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace diorama {

/// An agent as a disc on the ground.
struct Disc {
    /// Where it stood after the last frame, and the step that it wants to take from there.
    glm::vec2 place{0};
    glm::vec2 step{0};
    float radius = 0;

    float bottom = 0;
    float top = 0;

    /// It pushes aside those that have further to go, or a queue at a door would lock. By default, it waits
    /// for all.
    float distanceLeft = std::numeric_limits<float>::infinity();
};

/// Moves discs as far as their neighbours let them, and pushes apart those that overlap.
/// Its time is linear in their number. It keeps its buffers from one frame to the next.
class DiscSeparator {
public:
    void run(std::span<Disc> discs);

    /// How many pairs of discs the last run looked at.
    std::size_t comparisons() const { return comparisons_; }

private:
    struct Pair {
        std::uint32_t first;
        std::uint32_t second;
    };

    void takeSteps(std::span<Disc> discs);
    void fillGrid(std::span<const Disc> discs);
    std::size_t bucketOf(glm::ivec2 cell) const;
    std::span<const std::uint32_t> membersOf(std::size_t bucket) const;

    bool scatterHeaps(std::span<Disc> discs);
    void findPairs(std::span<const Disc> discs);
    void blockSteps(std::span<Disc> discs);
    void pushApart(std::span<Disc> discs) const;

    float cellSize_ = 1;
    float longestStep_ = 0;

    /// By disc.
    std::vector<glm::ivec2> cells_;

    /// Discs sorted by the bucket that their cell hashes to, and where each bucket begins.
    std::vector<std::uint32_t> members_;
    std::vector<std::uint32_t> starts_;

    std::vector<glm::vec2> wantedSteps_;
    std::vector<Pair> pairs_;
    std::vector<std::uint32_t> blockers_;
    std::vector<std::uint32_t> heap_;
    std::size_t comparisons_ = 0;
};

} // namespace diorama
