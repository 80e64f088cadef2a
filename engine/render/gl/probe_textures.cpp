#include "engine/render/gl/probe_textures.h"

#include "engine/render/gl/variant.h"

namespace diorama::gl {

namespace {

/// Both faces on an axis carry one of the extra numbers.
void appendCube(std::vector<glm::vec4>& entries, const AmbientCube& cube, const glm::vec3& extras) {
    for (int face = 0; face < 6; ++face) {
        entries.emplace_back(cube.faces[face], extras[face / 2]);
    }
}

} // namespace

void ProbeTextures::update(const World& world, std::span<const PlacedLight> lights) {
    const ProbeLight::Change change = light_.update(world, lights);
    if (change == ProbeLight::Change::None || isEmpty()) {
        return;
    }

    if (change == ProbeLight::Change::Sets) {
        uploadDepths();
    }
    uploadRooms();
    uploadLight();
}

void ProbeTextures::uploadDepths() const {
    constexpr std::size_t kSide = DepthMap::kSide;
    constexpr std::size_t kAcross = Table::kWidth / kSide;

    std::vector<std::uint8_t> texels;
    std::size_t tile = 0;
    for (const ProbeLight::Set& set : light_.sets()) {
        for (const Probe& probe : set.probes->probes) {
            texels.resize((tile / kAcross + 1) * kSide * Table::kWidth);
            for (std::size_t row = 0; row < kSide; ++row) {
                std::copy_n(&probe.depthMap.depths.at(row * kSide), kSide,
                            &texels[(tile / kAcross * kSide + row) * Table::kWidth + tile % kAcross * kSide]);
            }
            ++tile;
        }
    }

    bindTexture(kProbeDepthUnit, depths_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, Table::kWidth, static_cast<GLsizei>(texels.size() / Table::kWidth),
                 0, GL_RED, GL_UNSIGNED_BYTE, texels.data());
    setSampling(GL_TEXTURE_2D, GL_LINEAR);
}

void ProbeTextures::uploadRooms() const {
    std::vector<glm::vec4> pixels;
    GLsizei count = 0;
    for (const ProbeLight::Set& set : light_.sets()) {
        for (std::size_t room = 0; room < set.rooms.size(); ++room) {
            for (std::size_t pixel = 0; pixel < RoomPanorama::kPixels; ++pixel) {
                pixels.emplace_back(set.rooms[room].pixels[pixel], set.probes->rooms[room].sky[pixel]);
            }
            ++count;
        }
    }

    bindTexture(kRoomUnit, rooms_, GL_TEXTURE_2D_ARRAY);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA16F, RoomPanorama::kSize.x, RoomPanorama::kSize.y, count, 0,
                 GL_RGBA, GL_FLOAT, pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void ProbeTextures::uploadLight() {
    entries_.clear();
    grids_.clear();
    counts_.clear();

    std::size_t firstRoom = 0;
    for (const ProbeLight::Set& set : light_.sets()) {
        const ProbeGrid& grid = set.probes->grid;
        grids_.emplace_back(glm::vec4(grid.axes[0], grid.step.x), glm::vec4(grid.axes[1], grid.step.y),
                            glm::vec4(grid.axes[2], grid.step.z),
                            glm::vec4(grid.origin, entries_.size() / 6));
        counts_.emplace_back(grid.count, grid.viewBias());

        for (std::size_t index = 0; index < set.light.size(); ++index) {
            const Probe& probe = set.probes->probes[index];
            appendCube(entries_, set.light[index],
                       {probe.isValid(), firstRoom + probe.room, probe.skyVisibility});
        }
        firstRoom += set.probes->rooms.size();
    }

    firstRoomEntry_ = entries_.size();
    for (const ProbeLight::Set& set : light_.sets()) {
        for (std::size_t index = 0; index < set.rooms.size(); ++index) {
            const RoomPanorama& room = set.probes->rooms[index];
            appendCube(entries_, set.rooms[index].light, {1, 0, room.skyVisibility});
            entries_.insert(entries_.end(), {{room.centre, 0}, {room.box.min, 0}, {room.box.max, 0}});
        }
    }
    table_.fill(kProbeTableUnit, std::as_bytes(std::span(entries_)));
}

void ProbeTextures::supply(const Program& program) const {
    bindTexture(kProbeTableUnit, table_.texture());
    bindTexture(kProbeDepthUnit, depths_);
    bindTexture(kRoomUnit, rooms_, GL_TEXTURE_2D_ARRAY);

    program.set("probeGrids", grids_);
    program.set("probeCounts", counts_);
    program.set("probeSetCount", static_cast<int>(grids_.size()));
    program.set("firstRoomEntry", static_cast<int>(firstRoomEntry_));
}

} // namespace diorama::gl
