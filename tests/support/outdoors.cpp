#include "tests/support/outdoors.h"

#include "engine/render/picking.h"
#include "engine/spatial/painted_raster.h"
#include "serialization/json/json_writer.h"

#include <QBuffer>
#include <QImage>

namespace diorama {

Value strokesFor(int samples, const Relief& relief) {
    Raster wanted(glm::ivec2(samples), 1, 0);
    const PaintedRaster flat(wanted);
    Raster::forEachPlace({0, 0}, wanted.size() - 1,
                         [&](glm::ivec2 sample) { wanted.set(sample, 0, relief(sample) * UINT16_MAX); });

    std::vector<Member> tiles;
    for (const glm::ivec2 tile : wanted.tilesDifferingFrom(flat.result())) {
        tiles.push_back(flat.strokeFor(wanted, tile));
    }
    return Value::object(std::move(tiles));
}

std::string heightmapFor(glm::ivec2 samples, const Relief& relief) {
    QImage image(samples.x, samples.y, QImage::Format_Grayscale16);
    Raster::forEachPlace({0, 0}, samples - 1, [&](glm::ivec2 sample) {
        reinterpret_cast<std::uint16_t*>(image.scanLine(sample.y))[sample.x] =
            static_cast<std::uint16_t>(std::lround(relief(sample) * UINT16_MAX));
    });

    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

std::string landWith(const Relief& relief, const std::string& fields) {
    std::string text = "'size': [64, 20, 64], 'resolution': 65" + (fields.empty() ? "" : ", " + fields);
    if (const Value strokes = strokesFor(65, relief); !strokes.members().empty()) {
        appendJson(text += ", 'heights': ", strokes);
    }
    return placed("land", "terrain", {}, text);
}

std::string blockAt(const std::string& id, const glm::vec3& position, const glm::vec3& size,
                    const std::string& fields) {
    return placed(
        id, "collider", position,
        fmt::format("'size': [{}, {}, {}]{}{}", size.x, size.y, size.z, fields.empty() ? "" : ", ", fields));
}

float drawnHeightAt(const World& world, float x, float z) {
    constexpr float kAbove = 100;
    const auto hit =
        pickSurface(world, {{x, kAbove, z}, {0, -1, 0}}, [](Entity /*entity*/) { return false; });
    return hit ? kAbove - hit->distance : NAN;
}

std::vector<glm::vec3> instancesOf(const World& world, const std::string& id) {
    std::vector<Member> facts;
    for (const auto& system : world.systems()) {
        system->report(world.find(id), facts);
    }

    const Value all = Value::object(std::move(facts));
    std::vector<glm::vec3> places;
    for (const Value& place : all["instances"].items()) {
        places.emplace_back(place.items()[0].number(), place.items()[1].number(), place.items()[2].number());
    }
    return places;
}

void configure(World& world, const std::string& id, const std::string& component, const Value& fields) {
    world.configure(world.find(id), world.schema().authored(component)->id, fields);
    world.refresh();
}

} // namespace diorama
