#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

// What the editor has for meshes, lights, cameras and skies.

void addRenderPresets(EditorFeature& feature);
void addRenderMarkers(EditorFeature& feature);
void addRenderThumbnails(EditorFeature& feature);

void addMaterialCommands(EditorFeature& feature);

} // namespace diorama
