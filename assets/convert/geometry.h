#pragma once

#include "assets/convert/source.h"
#include "assets/geometry.h"

namespace diorama::convert {

/// A mesh's triangles, lines and points, each as a geometry of its own, moved by `matrix`. Equal vertices are
/// joined. `influences` has none, or one for each of its vertices.
std::vector<Geometry> convertGeometry(const aiMesh& mesh, const glm::mat4& matrix,
                                      std::span<const Influence> influences, bool keepsNormals);

} // namespace diorama::convert
