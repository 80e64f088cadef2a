#include "engine/light_volume/bake_file.h"

#include "engine/scene/instance.h"

#include <bit>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <zlib.h>

namespace diorama {

namespace {

// A file is this line, the length of its contents, and the contents as zlib has packed them. A bake of
// another version is made again, rather than migrated.
constexpr std::string_view kBakeHeader = "Diorama probes 2\n";
constexpr std::uint32_t kLongestBake = 1U << 28;
static_assert(std::endian::native == std::endian::little);

class BakeWriter {
public:
    template <class Plain>
    void plain(const Plain& value) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }

    void light(float value) { plain(glm::packHalf1x16(std::min(value, 60'000.0f))); }

    template <class List>
    void length(const List& list, std::size_t /*most*/) {
        plain(static_cast<std::uint32_t>(list.size()));
    }

    std::string bytes;
};

class BakeReader {
public:
    explicit BakeReader(std::string_view bytes) : rest_(bytes) {}

    template <class Plain>
    void plain(Plain& value) {
        isValid_ &= rest_.size() >= sizeof(value);
        if (isValid_) {
            std::memcpy(&value, rest_.data(), sizeof(value));
            rest_.remove_prefix(sizeof(value));
        }
    }

    void light(float& value) {
        std::uint16_t half = 0;
        plain(half);
        value = glm::unpackHalf1x16(half);
        isValid_ &= value >= 0 && std::isfinite(value);
    }

    template <class List>
    void length(List& list, std::size_t most) {
        std::uint32_t count = 0;
        plain(count);
        isValid_ &= count <= std::min(most, rest_.size());
        list.resize(isValid_ ? count : 0);
    }

    bool isValidAndAtEnd() const { return isValid_ && rest_.empty(); }

private:
    std::string_view rest_;
    bool isValid_ = true;
};

// Each of these either writes or reads.

void transferColor(auto& file, auto& color) {
    for (int channel = 0; channel < 3; ++channel) {
        file.light(color[channel]);
    }
}

void transferCube(auto& file, auto& cube) {
    for (auto& face : cube.faces) {
        transferColor(file, face);
    }
}

void transferRoomLight(auto& file, auto& room) {
    file.plain(room.room);
    transferCube(file, room.light);

    file.length(room.pixels, RoomPanorama::kPixels);
    for (auto& pixel : room.pixels) {
        transferColor(file, pixel);
    }
}

void transferLayer(auto& file, auto& layer) {
    file.plain(layer.source);
    file.length(layer.entity, kLongestPath);
    for (auto& letter : layer.entity) {
        file.plain(letter);
    }
    file.plain(layer.index);
    file.plain(layer.position);

    file.length(layer.probes, kMostProbesInASet);
    for (auto& probe : layer.probes) {
        file.plain(probe);
    }
    file.length(layer.light, layer.probes.size());
    for (auto& cube : layer.light) {
        transferCube(file, cube);
    }

    file.length(layer.rooms, RoomPanorama::kMostInASet);
    for (auto& room : layer.rooms) {
        transferRoomLight(file, room);
    }
}

void transferRoom(auto& file, auto& room) {
    file.plain(room.centre);
    file.plain(room.box);
    file.light(room.skyVisibility);

    file.length(room.sky, RoomPanorama::kPixels);
    for (auto& pixel : room.sky) {
        file.plain(pixel);
    }
}

void transferSet(auto& file, auto& set) {
    constexpr std::size_t kMostLayers = 1U << 20;
    file.plain(set.digest);
    file.plain(set.grid);

    file.length(set.probes, kMostProbesInASet);
    for (auto& probe : set.probes) {
        file.plain(probe.place);
        file.plain(probe.room);
        file.light(probe.skyVisibility);
        file.plain(probe.depthMap);
    }
    file.length(set.layers, kMostLayers);
    for (auto& layer : set.layers) {
        transferLayer(file, layer);
    }
    file.length(set.rooms, RoomPanorama::kMostInASet);
    for (auto& room : set.rooms) {
        transferRoom(file, room);
    }
}

bool isConsistent(const ProbeSet& set) {
    const auto isWholeRoom = [&](const RoomLight& light) {
        return light.room < set.rooms.size() && light.pixels.size() == RoomPanorama::kPixels;
    };
    const auto isWhole = [&](const ProbeLayer& layer) {
        return std::ranges::all_of(layer.rooms, isWholeRoom) && layer.light.size() == layer.probes.size() &&
               std::ranges::all_of(layer.probes,
                                   [&](std::uint32_t probe) { return probe < set.probes.size(); });
    };
    const glm::ivec3& count = set.grid.count;

    return count == glm::clamp(count, 2, static_cast<int>(kMostProbesInASet)) &&
           set.grid.size() == set.probes.size() && std::ranges::all_of(set.layers, isWhole) &&
           std::ranges::all_of(set.probes,
                               [&](const Probe& probe) { return probe.room < set.rooms.size(); }) &&
           std::ranges::all_of(
               set.rooms, [](const RoomPanorama& room) { return room.sky.size() == RoomPanorama::kPixels; });
}

/// Ids are free text, and some systems ignore the case of a file's name.
std::string fileNameOf(std::string_view id) {
    constexpr std::size_t kLongestName = 60;

    std::string name;
    for (const char letter : id.substr(0, kLongestName)) {
        const bool isPlain =
            (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-';
        name += isPlain ? letter : '_';
    }
    return name == id ? name
                      : fmt::format("{}.{:08x}", name,
                                    crc32_z(0, reinterpret_cast<const Bytef*>(id.data()), id.size()));
}

} // namespace

std::string bakePathOf(const World& world, Entity volume) {
    std::string_view scene = world.scenePath().empty() ? std::string_view("untitled") : world.scenePath();
    if (scene.ends_with(kSceneSuffix)) {
        scene.remove_suffix(std::string_view(kSceneSuffix).size());
    }
    return fmt::format("{}/{}/{}{}", kBakeFolder, scene, fileNameOf(world.id(volume)), kBakeExtension);
}

std::string encodeBake(const ProbeSet& set) {
    BakeWriter contents;
    transferSet(contents, set);

    uLongf size = compressBound(contents.bytes.size());
    std::string packed(size, '\0');
    compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
              reinterpret_cast<const Bytef*>(contents.bytes.data()), contents.bytes.size(), Z_BEST_SPEED);

    BakeWriter file{std::string(kBakeHeader)};
    file.plain(static_cast<std::uint32_t>(contents.bytes.size()));
    return file.bytes.append(packed, 0, size);
}

Result<ProbeSet> decodeBake(std::string_view bytes) {
    std::uint32_t length = 0;
    if (!bytes.starts_with(kBakeHeader) || bytes.size() < kBakeHeader.size() + sizeof(length)) {
        return failure("it is no bake of this version of Diorama");
    }
    bytes.remove_prefix(kBakeHeader.size());
    BakeReader(bytes).plain(length);
    bytes.remove_prefix(sizeof(length));

    std::string contents(std::min(length, kLongestBake), '\0');
    uLongf size = contents.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(contents.data()), &size,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());

    ProbeSet set;
    BakeReader reader(status == Z_OK && size == length ? std::string_view(contents) : std::string_view());
    transferSet(reader, set);
    return reader.isValidAndAtEnd() && isConsistent(set) ? Result<ProbeSet>(std::move(set))
                                                         : failure("the bake is damaged");
}

} // namespace diorama
