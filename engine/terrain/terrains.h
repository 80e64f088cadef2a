#pragma once

#include "engine/spatial/painted_raster.h"
#include "engine/spline/polyline.h"
#include "engine/terrain/terrain_model.h"
#include "engine/world/relay.h"

namespace diorama {

/// Makes each live terrain from its heightmap, its strokes and the splines that flatten it. A change costs
/// only the tiles that it touches.
class Terrains final : public System {
public:
    /// What its tools work on. The heights are those before any flattening.
    struct Canvas {
        PaintedRaster heights;
        PaintedRaster paint;
        PaintedRaster holes;
    };

    explicit Terrains(World& world);

    /// Those that are live and have no error.
    std::vector<Entity> live() const;

    /// Null unless it has been live.
    const Canvas* canvasOf(Entity entity) const;

    /// The one that it had last, or null.
    std::shared_ptr<const TerrainMaterial> materialOf(Entity entity) const;

    void check(Diagnostics& out) const override;

private:
    /// A spline in the terrain's space.
    struct Flattening {
        Entity spline;
        Polyline line;
        float halfWidth = 0;
        float shoulder = 0;

        bool operator==(const Flattening&) const = default;
    };

    struct State {
        /// What the unsculpted heights were made from.
        std::tuple<std::shared_ptr<const Raster>, glm::ivec2, float> origin;
        Canvas canvas;
        std::vector<Flattening> flattenings;
        std::shared_ptr<const TerrainMaterial> material;
        std::shared_ptr<const TerrainModel> model;
    };

    void outdate(Entity entity);
    void update(Entity entity);
    std::vector<Flattening> flatteningsOf(Entity entity, const glm::vec3& size) const;
    static void flatten(HeightField& field, glm::ivec2 tile, std::span<const Flattening> flattenings);

    /// Adds those below the stretch of a flattening that is not the same among `others`.
    static void addChangedTiles(const HeightField& field, const Flattening& flattening,
                                std::span<const Flattening> others, std::vector<glm::ivec2>& out);

    World& world_;
    ComponentId terrain_;
    std::map<Entity, State> states_;
    std::set<Entity> outdated_;
    Relay terrainRelay_;
    Relay filesRelay_;
};

} // namespace diorama
