#include "engine/brush/polyhedron.h"

#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>

namespace diorama {
namespace {

using Pieces = std::vector<const ConvexPiece*>;

/// A polygon that is flush with the side of a piece counts as inside if the space on this side of it is.
enum class Side : bool { Front, Back };

Halves<Polygon> halve(const Polygon& polygon, const Plane& plane, Side side) {
    Halves<Polygon> halves = split(polygon, plane);
    if (!halves.front && !halves.back) {
        const bool facesAlike = glm::dot(polygon.plane.normal, plane.normal) > 0;
        (facesAlike == (side == Side::Back) ? halves.back : halves.front) = polygon;
    }
    return halves;
}

/// Where a plane passes through a piece.
std::optional<Polygon> crossSection(const ConvexPiece& piece, const Plane& plane) {
    const glm::dvec3 middle = (piece.box.min + piece.box.max) / 2.0;
    const glm::dvec3 centre = middle - plane.normal * plane.distanceTo(middle);
    const glm::dvec3 other = std::abs(plane.normal.y) < 0.7 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
    const glm::dvec3 right =
        glm::normalize(glm::cross(other, plane.normal)) * glm::distance(piece.box.min, piece.box.max);
    const glm::dvec3 up = glm::cross(plane.normal, right);

    std::optional<Polygon> section =
        Polygon{{centre - right - up, centre + right - up, centre + right + up, centre - right + up}, plane};
    for (auto side = piece.sides.begin(); section && side != piece.sides.end(); ++side) {
        section = split(*section, side->plane).back;
    }
    return section;
}

Halves<ConvexPiece> halve(const ConvexPiece& piece, const Plane& plane, Side /*side*/) {
    std::vector<Polygon> front;
    std::vector<Polygon> back;
    for (const Polygon& side : piece.sides) {
        Halves<Polygon> halves = split(side, plane);
        if (halves.front) {
            front.push_back(std::move(*halves.front));
        }
        if (halves.back) {
            back.push_back(std::move(*halves.back));
        }
    }

    const std::optional<Polygon> section =
        front.empty() || back.empty() ? std::nullopt : crossSection(piece, plane);
    if (!section) {
        return front.size() >= back.size() ? Halves<ConvexPiece>{piece, {}} : Halves<ConvexPiece>{{}, piece};
    }

    front.push_back(section->flipped());
    back.push_back(*section);
    return {ConvexPiece(std::move(front)), ConvexPiece(std::move(back))};
}

/// The part of a polygon or a piece that is within another piece. If there is one, `outside` gets the rest.
template <class Shape>
std::optional<Shape> partWithin(const Shape& shape, const ConvexPiece& piece, Side side,
                                std::vector<Shape>& outside) {
    std::optional<Shape> inside = shape;
    for (auto wall = piece.sides.begin(); inside && wall != piece.sides.end(); ++wall) {
        Halves<Shape> halves = halve(*inside, wall->plane, side);
        if (halves.front) {
            outside.push_back(std::move(*halves.front));
        }
        inside = std::move(halves.back);
    }
    return inside;
}

/// Adds what is left of a shape outside all the pieces.
template <class Shape>
void addOutside(Shape shape, const Pieces& pieces, Side side, std::vector<Shape>& out) {
    Pieces near;
    std::ranges::copy_if(pieces, std::back_inserter(near), [box = shape.extents()](const ConvexPiece* piece) {
        return box.reaches(piece->box);
    });

    while (!near.empty()) {
        // Cutters often come in rows, and one from the middle leaves half of them on each side.
        const auto middle = near.begin() + std::ssize(near) / 2;
        const ConvexPiece& piece = **middle;
        near.erase(middle);

        if (std::vector<Shape> rest; partWithin(shape, piece, side, rest)) {
            for (Shape& fragment : rest) {
                addOutside(std::move(fragment), near, side, out);
            }
            return;
        }
    }
    out.push_back(std::move(shape));
}

template <class Shape>
std::vector<Shape> partsOutside(std::vector<Shape> shapes, const Pieces& pieces, Side side = Side::Back) {
    std::vector<Shape> left;
    for (Shape& shape : shapes) {
        addOutside(std::move(shape), pieces, side, left);
    }
    return left;
}

std::vector<Polygon> partsInside(const std::vector<Polygon>& polygons, const Polyhedron& solid, Side side) {
    std::vector<Polygon> inside;
    for (const Polygon& polygon : polygons) {
        const Extents box = polygon.extents();
        for (const ConvexPiece& piece : solid.pieces) {
            std::vector<Polygon> rest;
            if (std::optional<Polygon> part =
                    box.reaches(piece.box) ? partWithin(polygon, piece, side, rest) : std::nullopt) {
                inside.push_back(std::move(*part));
            }
        }
    }
    return inside;
}

void addPiecesNear(std::span<const Polyhedron> solids, const Extents& box, Pieces& out) {
    for (const Polyhedron& solid : solids) {
        for (const ConvexPiece& piece : solid.pieces) {
            if (piece.box.reaches(box)) {
                out.push_back(&piece);
            }
        }
    }
}

} // namespace

ConvexPiece::ConvexPiece(std::vector<Polygon> faces) : sides(std::move(faces)) {
    for (const Polygon& side : sides) {
        box.add(side.extents());
    }
}

Extents Polyhedron::extents() const {
    Extents box;
    for (const ConvexPiece& piece : pieces) {
        box.add(piece.box);
    }
    return box;
}

double Polyhedron::volume() const {
    double sum = 0;
    for (const Polygon& polygon : surface) {
        for (std::size_t index = 2; index < polygon.corners.size(); ++index) {
            sum +=
                glm::dot(polygon.corners[0], glm::cross(polygon.corners[index - 1], polygon.corners[index]));
        }
    }
    return sum / 6;
}

Polyhedron Polyhedron::transformed(const glm::dmat4& matrix) const {
    const glm::dmat3 forNormals = glm::inverseTranspose(glm::dmat3(matrix));
    const auto moved = [&](const std::vector<Polygon>& polygons) {
        std::vector<Polygon> all;
        all.reserve(polygons.size());
        for (const Polygon& polygon : polygons) {
            all.push_back(polygon.transformed(matrix, forNormals));
        }
        return all;
    };

    Polyhedron result{{}, moved(surface)};
    for (const ConvexPiece& piece : pieces) {
        result.pieces.emplace_back(moved(piece.sides));
    }
    return result;
}

bool overlap(const Polyhedron& a, const Polyhedron& b) {
    for (const ConvexPiece& one : a.pieces) {
        for (const ConvexPiece& other : b.pieces) {
            if (std::vector<ConvexPiece> rest;
                one.box.reaches(other.box, -kFlush) && partWithin(one, other, Side::Back, rest)) {
                return true;
            }
        }
    }
    return false;
}

bool haveFlushFaces(const Polyhedron& a, const Polyhedron& b) {
    constexpr double kParallel = 0.9999;
    const auto liesIn = [](const Polygon& polygon, const Plane& plane) {
        return std::ranges::all_of(polygon.corners, [&](const glm::dvec3& corner) {
            return std::abs(plane.distanceTo(corner)) <= kFlush;
        });
    };

    return std::ranges::any_of(a.surface, [&](const Polygon& one) {
        return std::ranges::any_of(b.surface, [&](const Polygon& other) {
            return glm::dot(one.plane.normal, other.plane.normal) > kParallel &&
                   (liesIn(one, other.plane) || liesIn(other, one.plane)) &&
                   one.extents().reaches(other.extents());
        });
    });
}

std::vector<Polygon> surfaceAfter(const Polyhedron& solid, std::span<const Polyhedron> cutters,
                                  std::optional<int> bared) {
    Pieces all;
    addPiecesNear(cutters, solid.extents(), all);
    std::vector<Polygon> surface = partsOutside(solid.surface, all, Side::Back);

    for (std::size_t index = 0; index < cutters.size(); ++index) {
        const Extents box = cutters[index].extents();
        Pieces earlier;
        addPiecesNear(cutters.first(index), box, earlier);
        Pieces others = earlier;
        addPiecesNear(cutters.subspan(index + 1), box, others);

        // A cutter's face shows where there was solid on both sides of it, and still is in front. Where two
        // cutters are flush, the earlier one's counts.
        std::vector<Polygon> shown =
            partsInside(partsInside(cutters[index].surface, solid, Side::Front), solid, Side::Back);
        shown = partsOutside(partsOutside(std::move(shown), others, Side::Front), earlier, Side::Back);

        for (const Polygon& polygon : shown) {
            surface.emplace_back(polygon.flipped()).face = bared.value_or(polygon.face);
        }
    }
    return surface;
}

Polyhedron subtract(const Polyhedron& solid, std::span<const Polyhedron> cutters, std::optional<int> bared) {
    Pieces all;
    addPiecesNear(cutters, solid.extents(), all);
    return {partsOutside(solid.pieces, all), surfaceAfter(solid, cutters, bared)};
}

} // namespace diorama
