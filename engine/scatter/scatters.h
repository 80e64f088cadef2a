#pragma once

#include "engine/physics/solids.h"
#include "engine/scatter/scatter_inputs.h"
#include "engine/spatial/painted_raster.h"

namespace diorama {

/// Derives the instances of the live scatters. A change of the ground, of the paint or of what they avoid
/// costs only the cells that it touches.
class Scatters final : public System {
public:
    explicit Scatters(World& world);

    /// Those that are live and have no error.
    std::vector<Entity> live() const;

    void report(Entity entity, std::vector<Member>& out) override;
    void check(Diagnostics& out) const override;
    void advise(Diagnostics& out) const override;
    void audit(Diagnostics& out) const override { advise(out); }
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    struct State {
        /// A change of any of these three derives all of it again. It has no paint.
        Scatter scatter;
        ScatterSources sources;
        glm::mat4 matrix{1};

        ScatterPattern pattern{0, 0};
        std::optional<PaintedRaster> paint;
        std::vector<ClearedLine> clearedLines;
        std::vector<Entity> avoided;

        ScatterCells cells;
        std::set<std::pair<int, int>> outdatedCells;
    };

    void outdate(Entity entity);
    void onSolidChanged(const SolidChange& change);
    static void outdateCells(State& state, const Aabb& box);

    void update(Entity entity);
    State& stateFor(Entity entity, const ScatterSources& sources);
    static void takePaint(State& state, const Value& paint);
    void takeClearings(State& state) const;
    void deriveOutdatedCells(State& state) const;
    ScatterShape shapeOf(const State& state) const;

    World& world_;
    ComponentId scatter_;
    std::map<Entity, State> states_;
    std::set<Entity> outdated_;
    Relay scatterRelay_;
    Relay sourcesRelay_;
};

} // namespace diorama
