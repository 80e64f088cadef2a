#pragma once

#include "engine/brush/polygon.h"
#include <span>

namespace diorama {

struct ConvexPiece {
    explicit ConvexPiece(std::vector<Polygon> faces);

    const Extents& extents() const { return box; }

    std::vector<Polygon> sides;
    Extents box;
};

/// A solid of any shape, held twice: as convex pieces that do not overlap, and as the closed surface round
/// them.
struct Polyhedron {
    std::vector<ConvexPiece> pieces;
    std::vector<Polygon> surface;

    Extents extents() const;
    double volume() const;

    /// The matrix may mirror, but not flatten.
    Polyhedron transformed(const glm::dmat4& matrix) const;
};

/// Whether they share any volume. Touching is not enough.
bool overlap(const Polyhedron& a, const Polyhedron& b);

/// Whether a face of one lies on a face of the other, and looks the same way.
bool haveFlushFaces(const Polyhedron& a, const Polyhedron& b);

/// What the cutters leave of a solid. The surface that they lay bare belongs to `bared`, or without that to
/// the cutter's own face.
Polyhedron subtract(const Polyhedron& solid, std::span<const Polyhedron> cutters,
                    std::optional<int> bared = {});

/// The same, for when the pieces are not needed.
std::vector<Polygon> surfaceAfter(const Polyhedron& solid, std::span<const Polyhedron> cutters,
                                  std::optional<int> bared);

} // namespace diorama
