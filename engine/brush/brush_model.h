#pragma once

#include "assets/model.h"
#include "engine/brush/brush_geometry.h"
#include <functional>

namespace diorama {

/// Gives the material of a face, by its name.
using FaceMaterials = std::function<std::shared_ptr<const PbrMaterial>(const std::string& face)>;

/// The triangles of a surface that was made from a brush, with a part for each material. Its textures are
/// mapped in metres, as they lie when the brush has the world matrix `mapping`.
Model modelOfBrush(const BrushGeometry& brush, std::span<const Polygon> surface, const glm::mat4& mapping,
                   const FaceMaterials& materialOf);

/// One square metre of the grid that a brush has by default.
Image metreGrid();

} // namespace diorama
