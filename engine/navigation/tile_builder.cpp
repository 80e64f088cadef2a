#include "engine/navigation/tile_builder.h"
#include "assets/raster.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>
#include <set>

namespace diorama {

namespace {

/// Smaller islands, such as the top of a post, are left out. In cells.
constexpr int kSmallestRegion = 16;
constexpr int kMergedRegion = 400;

/// How far an edge may stray from the cells, in cells.
constexpr float kEdgeError = 1.1f;

/// Where a line up through the middle of a cell enters a solid, or leaves it.
struct Crossing {
    int cell = 0;
    Entity owner;
    float height = 0;
    bool leaves = false;

    auto key() const { return std::tie(cell, owner, height, leaves); }
};

/// Takes one tile through Recast's steps.
class TileBuilder {
public:
    TileBuilder(const TileGrid& grid, glm::ivec2 tile)
        : grid_(grid), tile_(tile), box_(grid.reachOf(tile)),
          cellHeight_(std::max(grid.area.radius / 8, grid.bounds.size().y / 64'000)) {}

    bool rasterize(const SolidSet& solids);
    bool findPolygons();
    Result<std::vector<unsigned char>> pack();

private:
    int inCells(float height) const { return static_cast<int>(height / cellHeight_ + 1e-3f); }

    /// A slope that may be walked must not count as a step that is too high.
    float climb() const {
        return std::max(grid_.area.step,
                        grid_.cellSide() * std::tan(glm::radians(std::min(grid_.area.slope, 70.0f))) +
                            cellHeight_);
    }

    void noteCrossings(const Triangle& triangle, Entity owner);
    bool fillInsides();
    void leaveOutBeyondArea();

    const TileGrid& grid_;
    glm::ivec2 tile_;
    Aabb box_;
    float cellHeight_;

    std::vector<Crossing> crossings_;

    rcContext context_{false};
    rcHeightfield solid_;
    rcCompactHeightfield open_;
    rcPolyMesh polygons_;
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail_{rcAllocPolyMeshDetail(),
                                                                               rcFreePolyMeshDetail};
};

bool TileBuilder::rasterize(const SolidSet& solids) {
    std::vector<Triangle> triangles;
    float lowest = box_.max.y;
    solids.forEachTriangle(box_.grown({0, kEndlessHeight, 0}), [&](const Triangle& triangle, Entity owner) {
        noteCrossings(triangle, owner);
        if (const Aabb bounds = boundsOf(triangle); bounds.meets(box_)) {
            triangles.push_back(triangle);
            lowest = std::min(lowest, bounds.min.y);
        }
    });

    // Recast has 13 bits for a height, and rounds it up. So a floor at a round height lies just below a
    // boundary.
    box_.min.y = (std::floor(std::max(lowest, box_.min.y) / cellHeight_) - 1.98f) * cellHeight_;

    const int side = TileGrid::kCellsAlongTile + 2 * grid_.border();
    bool works = rcCreateHeightfield(&context_, solid_, side, side, &box_.min.x, &box_.max.x,
                                     grid_.cellSide(), cellHeight_);
    works = works && fillInsides();

    const float leastUp = std::cos(glm::radians(grid_.area.slope)) - 1e-5f;
    for (const Triangle& triangle : triangles) {
        const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        const unsigned char kind = normal.y > leastUp * glm::length(normal) ? RC_WALKABLE_AREA : RC_NULL_AREA;
        works = works && rcRasterizeTriangle(&context_, &triangle[0].x, &triangle[1].x, &triangle[2].x, kind,
                                             solid_, inCells(climb()));
    }
    return works;
}

void TileBuilder::noteCrossings(const Triangle& triangle, Entity owner) {
    const int side = TileGrid::kCellsAlongTile + 2 * grid_.border();
    const auto cellAt = [&](const glm::vec3& point) {
        return glm::clamp(fromAbove(point - box_.min) / grid_.cellSide() - 0.5f, -1.0f,
                          static_cast<float>(side));
    };

    const Aabb bounds = boundsOf(triangle);
    const bool leaves = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).y > 0;
    Raster::forEachPlace(
        glm::max(glm::ivec2(glm::ceil(cellAt(bounds.min))), 0),
        glm::min(glm::ivec2(glm::floor(cellAt(bounds.max))), side - 1), [&](glm::ivec2 cell) {
            if (const auto height =
                    heightOn(triangle, fromAbove(box_.min) + (glm::vec2(cell) + 0.5f) * grid_.cellSide())) {
                // Of a ceiling and the floor on it, the ceiling must come first.
                crossings_.push_back({cell.y * side + cell.x, owner, *height - (leaves ? 0 : 0.02f), leaves});
            }
        });
}

bool TileBuilder::fillInsides() {
    // Most crossings are those of the ground, which has no underside and so no inside.
    std::set<Entity> closed;
    for (const Crossing& crossing : crossings_) {
        if (!crossing.leaves) {
            closed.insert(crossing.owner);
        }
    }
    std::erase_if(crossings_, [&](const Crossing& crossing) { return !closed.contains(crossing.owner); });

    // Recast knows only surfaces, and would find a room within each large block.
    std::ranges::sort(crossings_, {}, &Crossing::key);
    const auto levelOf = [&](float height) {
        return static_cast<unsigned short>(std::clamp<float>(
            (std::min(height, box_.max.y) - box_.min.y) / cellHeight_, 0, RC_SPAN_MAX_HEIGHT));
    };

    bool works = true;
    for (std::size_t next = 1; next < crossings_.size(); ++next) {
        const Crossing& low = crossings_[next - 1];
        const Crossing& high = crossings_[next];
        if (low.cell == high.cell && low.owner == high.owner && !low.leaves && high.leaves &&
            levelOf(low.height) + 1 < levelOf(high.height)) {
            works = works && rcAddSpan(&context_, solid_, low.cell % solid_.width, low.cell / solid_.width,
                                       levelOf(low.height) + 1, levelOf(high.height), RC_NULL_AREA, 0);
        }
    }
    return works;
}

bool TileBuilder::findPolygons() {
    const int headroom = std::max(inCells(grid_.area.height), 3);
    rcFilterLowHangingWalkableObstacles(&context_, inCells(climb()), solid_);
    rcFilterWalkableLowHeightSpans(&context_, headroom, solid_);
    if (!rcBuildCompactHeightfield(&context_, headroom, inCells(climb()), solid_, open_) ||
        !rcErodeWalkableArea(&context_, grid_.cellsInRadius, open_)) {
        return false;
    }
    leaveOutBeyondArea();

    rcContourSet contours;
    return rcBuildDistanceField(&context_, open_) &&
           rcBuildRegions(&context_, open_, grid_.border(), kSmallestRegion, kMergedRegion) &&
           rcBuildContours(&context_, open_, kEdgeError, 0, contours) &&
           rcBuildPolyMesh(&context_, contours, DT_VERTS_PER_POLYGON, polygons_) &&
           rcBuildPolyMeshDetail(&context_, polygons_, open_, 6 * grid_.cellSide(), 1.5f * cellHeight_,
                                 *detail_);
}

void TileBuilder::leaveOutBeyondArea() {
    for (int axis = 0; axis < 3; ++axis) {
        Aabb beyond = box_;
        beyond.min[axis] = grid_.bounds.max[axis] + (axis == 1 ? 2 * cellHeight_ : 0);
        if (!beyond.empty()) {
            rcMarkBoxArea(&context_, &beyond.min.x, &beyond.max.x, RC_NULL_AREA, open_);
        }
    }
}

Result<std::vector<unsigned char>> TileBuilder::pack() {
    if (polygons_.npolys == 0) {
        return {};
    }
    if (polygons_.npolys > TileGrid::kMostPolygons) {
        return failure("it needs {} polygons, and the limit is {}", polygons_.npolys,
                       TileGrid::kMostPolygons);
    }

    // Recast lifts the detail by one more cell, on which agents would hover.
    for (int vertex = 0; vertex < detail_->nverts; ++vertex) {
        detail_->verts[vertex * 3 + 1] -= cellHeight_;
    }
    std::fill_n(polygons_.flags, polygons_.npolys, 1);

    dtNavMeshCreateParams params{.verts = polygons_.verts,
                                 .vertCount = polygons_.nverts,
                                 .polys = polygons_.polys,
                                 .polyFlags = polygons_.flags,
                                 .polyAreas = polygons_.areas,
                                 .polyCount = polygons_.npolys,
                                 .nvp = polygons_.nvp,
                                 .detailMeshes = detail_->meshes,
                                 .detailVerts = detail_->verts,
                                 .detailVertsCount = detail_->nverts,
                                 .detailTris = detail_->tris,
                                 .detailTriCount = detail_->ntris,
                                 .tileX = tile_.x,
                                 .tileY = tile_.y,
                                 .walkableHeight = grid_.area.height,
                                 .walkableRadius = grid_.area.radius,
                                 .walkableClimb = climb(),
                                 .cs = grid_.cellSide(),
                                 .ch = cellHeight_};
    rcVcopy(params.bmin, polygons_.bmin);
    rcVcopy(params.bmax, polygons_.bmax);

    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &bytes, &size)) {
        return failure("its shapes are too intricate");
    }
    const std::unique_ptr<unsigned char, decltype(&dtFree)> owner(bytes, dtFree);
    return std::vector(bytes, bytes + size);
}

} // namespace

Result<std::vector<unsigned char>> buildTile(const TileGrid& grid, glm::ivec2 tile, const SolidSet& solids) {
    TileBuilder builder(grid, tile);
    if (!builder.rasterize(solids) || !builder.findPolygons()) {
        return failure("its shapes are too intricate");
    }
    return builder.pack();
}

} // namespace diorama
