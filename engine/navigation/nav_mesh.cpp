#include "engine/navigation/nav_mesh.h"

#include "assets/parallel.h"
#include "engine/navigation/tile_builder.h"

#include <glm/gtc/type_ptr.hpp>
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMesh.h>

namespace diorama {

namespace {

/// Whether a line lies along an edge of a polygon that leads to no other polygon.
bool isOnBorder(const dtMeshTile& tile, const dtPoly& polygon, const glm::vec3& from, const glm::vec3& to) {
    std::array<bool, DT_VERTS_PER_POLYGON> isLinked{};
    for (unsigned link = polygon.firstLink; link != DT_NULL_LINK; link = tile.links[link].next) {
        isLinked.at(tile.links[link].edge) = true;
    }

    for (std::size_t edge = 0; edge < polygon.vertCount; ++edge) {
        const auto isOnEdge = [&](const glm::vec3& point) {
            float along = 0;
            return dtDistancePtSegSqr2D(
                       &point.x, &tile.verts[std::size_t{3} * polygon.verts[edge]],
                       &tile.verts[std::size_t{3} * polygon.verts[(edge + 1) % polygon.vertCount]],
                       along) < 1e-5f;
        };
        if (!isLinked.at(edge) && isOnEdge(from) && isOnEdge(to)) {
            return true;
        }
    }
    return false;
}

Triangle detailTriangle(const dtMeshTile& tile, int polygon, std::size_t number) {
    const dtPoly& own = tile.polys[polygon];
    const dtPolyDetail& detail = tile.detailMeshes[polygon];

    Triangle triangle;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        const std::size_t vertex = tile.detailTris[(detail.triBase + number) * 4 + corner];
        triangle.at(corner) = glm::make_vec3(
            vertex < own.vertCount ? &tile.verts[std::size_t{3} * own.verts[vertex]]
                                   : &tile.detailVerts[(detail.vertBase + vertex - own.vertCount) * 3]);
    }
    return triangle;
}

void addTile(const dtMeshTile& tile, GuideMesh& out) {
    for (int polygon = 0; polygon < tile.header->polyCount; ++polygon) {
        for (std::size_t number = 0; number < tile.detailMeshes[polygon].triCount; ++number) {
            const Triangle triangle = detailTriangle(tile, polygon, number);
            out.triangles.insert(out.triangles.end(), triangle.begin(), triangle.end());

            for (std::size_t corner = 0; corner < 3; ++corner) {
                if (const glm::vec3& next = triangle.at((corner + 1) % 3);
                    isOnBorder(tile, tile.polys[polygon], triangle.at(corner), next)) {
                    out.lines.insert(out.lines.end(), {triangle.at(corner), next});
                }
            }
        }
    }
}

} // namespace

NavMesh::NavMesh(const TileGrid& grid) : grid_(grid), mesh_(std::make_unique<dtNavMesh>()) {
    const glm::vec3& origin = grid.bounds.min;
    const dtNavMeshParams params{{origin.x, origin.y, origin.z},
                                 grid.tileSide(),
                                 grid.tileSide(),
                                 grid.count().x * grid.count().y,
                                 TileGrid::kMostPolygons};
    mesh_->init(&params);
    outdate(grid.bounds);
}

NavMesh::~NavMesh() = default;

void NavMesh::outdate(const Aabb& box) {
    for (const glm::ivec2 tile : grid_.tilesMeeting(box)) {
        outdated_.emplace(tile.y, tile.x);
    }
}

void NavMesh::build(std::size_t most, const std::function<SolidSet(const Aabb&)>& solidsWithin) {
    std::vector<glm::ivec2> tiles;
    Aabb reach;
    while (tiles.size() < most && !outdated_.empty()) {
        const Key key = outdated_.extract(outdated_.begin()).value();
        reach.add(grid_.reachOf(tiles.emplace_back(key.second, key.first)));
    }
    if (tiles.empty()) {
        return;
    }

    const SolidSet solids = solidsWithin(reach);
    std::vector<Result<std::vector<unsigned char>>> built(tiles.size());
    forEachInParallel(tiles.size(),
                      [&](std::size_t index) { built[index] = buildTile(grid_, tiles[index], solids); });
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        replace({tiles[index].y, tiles[index].x}, std::move(built[index]));
    }
    tilesBuilt_ += tiles.size();
    guideMesh_.reset();
}

void NavMesh::replace(const Key& key, Result<std::vector<unsigned char>> built) {
    mesh_->removeTile(mesh_->getTileRefAt(key.second, key.first, 0), nullptr, nullptr);
    tiles_.erase(key);
    failures_.erase(key);

    if (!built) {
        failures_[key] = built.error();
    } else if (!built->empty()) {
        std::vector<unsigned char>& bytes = tiles_[key] = std::move(*built);
        mesh_->addTile(bytes.data(), static_cast<int>(bytes.size()), 0, 0, nullptr);
    }
}

std::vector<std::string> NavMesh::problems() const {
    std::vector<std::string> texts;
    for (const auto& [key, cause] : failures_) {
        const glm::vec3 centre = grid_.reachOf({key.second, key.first}).centre();
        texts.push_back(
            fmt::format("the tile at X {:.0f}, Z {:.0f} is left out, since {}", centre.x, centre.z, cause));
    }
    return texts;
}

const std::shared_ptr<const GuideMesh>& NavMesh::guideMesh() const {
    if (!guideMesh_) {
        GuideMesh guide;
        for (const auto& [key, bytes] : tiles_) {
            addTile(*mesh_->getTileAt(key.second, key.first, 0), guide);
        }
        guideMesh_ = std::make_shared<const GuideMesh>(std::move(guide));
    }
    return guideMesh_;
}

} // namespace diorama
