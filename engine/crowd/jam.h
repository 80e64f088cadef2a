#pragma once

#include <glm/glm.hpp>

#include <cstdint>

namespace diorama {

/// Notices that an agent gets nowhere, and times its way out.
class Jam {
public:
    /// Call it once a frame. `number` sets agents apart, so that they don't all give way in step.
    void update(const glm::vec2& place, float speed, float seconds, std::uint32_t number);

    /// It has hardly moved for a second. The caller then says whether that is a fault.
    bool isStalled() const { return isStalled_; }
    void escape() { escapeLeft_ = escapeSeconds_; }

    bool isEscaping() const { return escapeLeft_ > 0; }

    /// A step back and to one side, for one that cannot slip through.
    glm::vec2 retreatFrom(const glm::vec2& step) const;

private:
    glm::vec2 since_{0};
    float waited_ = 0;
    bool isStalled_ = false;

    std::uint32_t stalls_ = 0;
    float escapeLeft_ = 0;
    float escapeSeconds_ = 0;
    float side_ = 0;
};

} // namespace diorama
