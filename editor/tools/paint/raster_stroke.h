#pragma once

#include "editor/model/entity_source.h"
#include "engine/spatial/painted_raster.h"

namespace diorama {

/// One touch of a round brush, in a raster's samples.
struct Dab {
    glm::vec2 centre{0};
    glm::vec2 radius{1};

    /// Calls `visit` with each sample that it covers, and with a weight that falls from 1 in the middle to 0.
    template <class Visit>
    void forEachSample(const Raster& raster, Visit visit) const {
        Raster::forEachPlace(first(raster), last(raster), [&](glm::ivec2 sample) {
            if (const float away = glm::length((glm::vec2(sample) - centre) / radius); away < 1) {
                visit(sample, glm::smoothstep(0.0f, 1.0f, 1 - away));
            }
        });
    }

    glm::ivec2 first(const Raster& raster) const {
        return glm::clamp(centre - radius, glm::vec2(0), glm::vec2(raster.size() - 1));
    }
    glm::ivec2 last(const Raster& raster) const {
        return glm::clamp(centre + radius, glm::vec2(0), glm::vec2(raster.size() - 1));
    }
};

/// What one drag does to a painted raster. The World alone shows it, until it becomes one Change with an edit
/// for each tile.
class RasterStroke {
public:
    RasterStroke(std::string id, std::string component, std::string field, const PaintedRaster& start);

    const std::string& entity() const { return id_; }

    /// For a dab to work on.
    Raster& touch(const Dab& dab);

    /// Packs the tiles that were touched since the last call.
    void show(EntitySource& source);

    /// False if it has changed nothing.
    bool finish(EntitySource& source, const QString& label, Gesture gesture);
    void cancel(EntitySource& source) const { source.audition(id_, component_, {}); }

private:
    std::string id_;
    std::string component_;
    std::string field_;
    PaintedRaster start_;
    Raster wanted_;

    std::set<std::pair<int, int>> unpacked_;
    std::map<std::string, Value> tiles_;
};

} // namespace diorama
