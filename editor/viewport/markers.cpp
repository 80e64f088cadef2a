#include "editor/viewport/markers.h"

#include "editor/widgets/theme.h"
#include "engine/spatial/placements.h"

#include <algorithm>

namespace diorama {
namespace {

/// More would bury the picture, so the furthest go.
constexpr std::size_t kMostMarkers = 300;
constexpr std::size_t kMostRanges = 32;

void drawMarkerIcon(Sketch& sketch, const Marker& marker, bool selected) {
    const glm::vec2 at = marker.pixel;
    sketch.fill(Sketch::circle(at, kMarkerRadius), theme::plate(200));
    if (selected) {
        sketch.line(Sketch::circle(at, kMarkerRadius), QColor(255, 158, 41), 2, true);
    }

    marker.type->drawIcon(sketch, at);
}

} // namespace

std::vector<Marker> markersOf(const EntitySource& source, const EditorFeature& features,
                              const Projector& projector) {
    const World& world = source.world();

    std::vector<std::pair<Entity, const MarkerType*>> entities;
    for (const MarkerType& type : features.markers) {
        if (type.liveEntities) {
            for (const Entity entity : type.liveEntities(world)) {
                entities.emplace_back(entity, &type);
            }
        }
    }

    std::vector<std::pair<float, Marker>> seen;
    for (const auto& [entity, type] : entities) {
        const glm::vec3 place = worldMatrixOf(world, entity)[3];
        const std::optional<glm::vec2> pixel = projector.pixelOf(place);
        const float distance = glm::distance(place, projector.view().eye());

        if (pixel && *pixel == glm::clamp(*pixel, glm::vec2(0), projector.size()) && distance > 0.01f &&
            !source.marks().hidden.covers(world, entity)) {
            seen.push_back({distance, {entity, *pixel, type}});
        }
    }

    std::ranges::sort(seen, {}, [](const auto& each) { return each.first; });
    std::vector<Marker> markers;
    for (std::size_t i = std::min(seen.size(), kMostMarkers); i > 0; --i) {
        markers.push_back(seen[i - 1].second);
    }
    return markers;
}

void drawMarkers(Sketch& sketch, const EntitySource& source, const EditorFeature& features,
                 const Projector& projector) {
    const World& world = source.world();
    const std::span<const std::string> latest =
        std::span(source.selection()).last(std::min(source.selection().size(), kMostRanges));

    for (const std::string& id : latest) {
        for (const MarkerType& type : features.markers) {
            if (type.drawSelected) {
                type.drawSelected(sketch, projector, world, world.find(id));
            }
        }
    }

    const std::vector<Marker> markers = markersOf(source, features, projector);
    std::vector<Entity> marked(markers.size());
    std::ranges::transform(markers, marked.begin(), &Marker::entity);
    std::ranges::sort(marked);

    std::set<Entity> selected;
    std::ranges::copy_if(source.selectedEntities(), std::inserter(selected, selected.end()),
                         [&](Entity entity) { return std::ranges::binary_search(marked, entity); });
    for (const Marker& marker : markers) {
        sketch.fadeWith(projector, worldMatrixOf(world, marker.entity)[3]);
        drawMarkerIcon(sketch, marker, selected.contains(marker.entity));
    }
    sketch.fadeWith(projector, std::nullopt);
}

} // namespace diorama
