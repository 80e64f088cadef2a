#pragma once

#include "editor/extension/editor_feature.h"
#include "editor/extension/sketch.h"
#include "editor/model/entity_source.h"

namespace diorama {

// What has no mesh, such as a light, is drawn as an icon.

inline constexpr float kMarkerRadius = 13;

struct Marker {
    Entity entity;
    glm::vec2 pixel;
    const MarkerType* type;
};

/// Of the live ones in view that are not hidden, furthest first.
std::vector<Marker> markersOf(const EntitySource& source, const EditorFeature& features,
                              const Projector& projector);

/// Their icons, and how far the selected ones reach.
void drawMarkers(Sketch& sketch, const EntitySource& source, const EditorFeature& features,
                 const Projector& projector);

} // namespace diorama
