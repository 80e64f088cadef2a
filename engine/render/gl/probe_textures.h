#pragma once

#include "engine/render/gl/program.h"
#include "engine/render/gl/table.h"
#include "engine/render/probe_light.h"

namespace diorama::gl {

/// The GPU's copy of the live probes, as probes.glsl reads it.
class ProbeTextures {
public:
    void update(const World& world, std::span<const PlacedLight> lights);

    bool isEmpty() const { return light_.sets().empty(); }
    void supply(const Program& program) const;

private:
    void uploadDepths() const;
    void uploadRooms() const;
    void uploadLight();

    ProbeLight light_;
    Table table_;
    TextureObject depths_;
    TextureObject rooms_;

    std::vector<glm::vec4> entries_;
    std::size_t firstRoomEntry_ = 0;
    std::vector<glm::mat4> grids_;
    std::vector<glm::vec4> counts_;
};

} // namespace diorama::gl
