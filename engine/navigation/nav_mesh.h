#pragma once

#include "engine/navigation/tile_grid.h"
#include "engine/physics/solid_set.h"
#include "engine/spatial/guides.h"

#include <map>
#include <set>

class dtNavMesh;

namespace diorama {

/// The tiles of one navigation area.
class NavMesh {
public:
    /// All of its tiles are outdated at first.
    explicit NavMesh(const TileGrid& grid);
    ~NavMesh();

    const TileGrid& grid() const { return grid_; }
    const dtNavMesh& detour() const { return *mesh_; }

    void outdate(const Aabb& box);
    bool isOutdated() const { return !outdated_.empty(); }

    /// Builds up to so many outdated tiles, on all cores. `solidsWithin` is asked once.
    void build(std::size_t most, const std::function<SolidSet(const Aabb&)>& solidsWithin);

    /// It grows with each change, and so counts the work done.
    std::size_t tilesBuilt() const { return tilesBuilt_; }

    bool isEmpty() const { return tiles_.empty(); }

    /// Why some tiles are missing, each with its place.
    std::vector<std::string> problems() const;

    /// With lines where it ends. It is the same one until a tile is built.
    const std::shared_ptr<const GuideMesh>& guideMesh() const;

private:
    /// Row and column.
    using Key = std::pair<int, int>;

    void replace(const Key& key, Result<std::vector<unsigned char>> built);

    TileGrid grid_;
    std::set<Key> outdated_;
    std::map<Key, std::string> failures_;
    std::size_t tilesBuilt_ = 0;
    mutable std::shared_ptr<const GuideMesh> guideMesh_;

    /// Detour works in these bytes, so they outlive it.
    std::map<Key, std::vector<unsigned char>> tiles_;
    std::unique_ptr<dtNavMesh> mesh_;
};

} // namespace diorama
