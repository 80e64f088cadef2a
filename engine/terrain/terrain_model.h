#pragma once

#include "engine/spatial/large_model.h"
#include "engine/terrain/height_field.h"

#include <list>

namespace diorama {

/// A terrain as a quadtree of chunks, each with half the detail of its children. An edit makes a new one,
/// which shares all the chunks that it has not touched.
class TerrainModel final : public LargeModel {
public:
    /// `earlier` may be null. `base` is the height of its origin in the world.
    TerrainModel(HeightField field, std::shared_ptr<const TerrainMaterial> material, float base,
                 const TerrainModel* earlier);

    const HeightField& field() const { return field_; }

    Aabb bounds() const override { return boxOf(root()); }
    void forEachTriangle(const BoxTest& test, const TriangleVisitor& visit) const override;
    void forEachPart(const BoxTest& test, const std::optional<glm::vec3>& eye,
                     const PartVisitor& visit) const override;
    Aabb changeSince(const LargeModel& earlier) const override;

private:
    struct Place {
        int level = 0;
        glm::ivec2 chunk{0};

        int stride() const { return 1 << level; }
        glm::ivec2 first() const { return chunk * kChunkCells * stride(); }
    };

    struct Chunk {
        float lowest = 0;
        float highest = 0;

        /// Made when it is first drawn with those sides.
        mutable std::list<std::pair<CoarseSides, Part>> parts;
        mutable bool isDrawnByChildren = false;
    };

    Place root() const { return {static_cast<int>(levels_.size()) - 1}; }
    glm::ivec2 countAt(int level) const { return (field_.cells() - 1) / (kChunkCells << level) + 1; }
    bool exists(const Place& place) const {
        return place.chunk == glm::clamp(place.chunk, glm::ivec2(0), countAt(place.level) - 1);
    }
    std::size_t indexOf(const Place& place) const {
        return static_cast<std::size_t>(place.chunk.y) * countAt(place.level).x + place.chunk.x;
    }
    const Chunk& chunkAt(const Place& place) const { return *levels_[place.level][indexOf(place)]; }

    template <class Visit>
    void forEachChild(const Place& place, Visit visit) const;

    /// Goes down from `place` until `stops` says so, or to the finest chunks.
    template <class Stops, class Visit>
    void descend(const Place& place, const BoxTest& test, Stops stops, Visit visit) const;

    void dropChunksAround(glm::ivec2 tile);
    Chunk measured(const Place& place) const;
    Aabb boxOf(glm::ivec2 first, int cells, float lowest, float highest) const;
    Aabb boxOf(const Place& place) const;
    void visitCells(glm::ivec2 first, int cells, const Chunk& chunk, const BoxTest& test,
                    const TriangleVisitor& visit) const;
    bool needsDetail(const Place& place, const glm::vec3& eye) const;
    const Part& partFor(const Place& place, const glm::vec3& eye) const;
    void forgetPartsBelow(const Place& place) const;
    void forEachPlainPart(const BoxTest& test, const PartVisitor& visit) const;

    HeightField field_;
    std::shared_ptr<const TerrainMaterial> material_;
    float base_;

    /// The finest first.
    std::vector<std::vector<std::shared_ptr<const Chunk>>> levels_;
};

} // namespace diorama
