#pragma once

#include "editor/tools/paint/raster_stroke.h"

namespace diorama {

// What the terrain's brushes do to its rasters. Heights are in the raster's own numbers, and a `part` goes
// from 0 to 1.

void raiseBy(Raster& heights, const Dab& dab, float height);
void smooth(Raster& heights, const Dab& dab, float part);
void flattenTo(Raster& heights, const Dab& dab, float height, float part);

/// The bumps lie where the samples say, so a second pass deepens those of the first.
void roughen(Raster& heights, const Dab& dab, float height);

/// Without a layer, it erases all paint.
void paintLayer(Raster& paint, const Dab& dab, std::optional<int> layer, float part);

void cutHoles(Raster& holes, const Dab& dab, bool cuts);

} // namespace diorama
