#pragma once

#include "editor/source/entity_source.h"
#include "editor/viewport/sketch.h"

namespace diorama {

// Lights and cameras have no mesh, so the viewport draws them as icons.

inline constexpr float kMarkerRadius = 13;

struct Marker {
    Entity entity;
    glm::vec2 pixel;
};

/// Of the live ones in view that are not hidden, furthest first.
std::vector<Marker> markersOf(const EntitySource& source, const Projector& projector);

/// Their icons, and how far the selected ones reach.
void drawMarkers(Sketch& sketch, const EntitySource& source, const Projector& projector);

} // namespace diorama
