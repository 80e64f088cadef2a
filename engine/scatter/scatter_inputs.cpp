#include "engine/scatter/scatter_inputs.h"

#include <glm/gtc/quaternion.hpp>

namespace diorama {

namespace {

using Spots = std::vector<ScatterPattern::Spot>;

void thinByPaint(const ScatterInputs& inputs, Spots& spots) {
    // Each spot draws its number whether or not anything is painted, so that painting changes no other one.
    Spots kept;
    for (ScatterPattern::Spot spot : spots) {
        const float cover = inputs.paint != nullptr
                                ? inputs.paint->smoothAt(paintSampleAt(spot.place)) / UINT16_MAX
                                : inputs.scatter.coverage;
        if (spot.random.next() < cover) {
            kept.push_back(spot);
        }
    }
    spots = std::move(kept);
}

bool isWithinMargin(const Triangle& triangle, float margin, const glm::vec2& place) {
    const Aabb box = boundsOf(triangle).grown(glm::vec3(margin));
    if (place != glm::clamp(place, fromAbove(box.min), fromAbove(box.max))) {
        return false;
    }

    const std::array<std::array<glm::vec3, 2>, 3> edges{
        {{triangle[0], triangle[1]}, {triangle[1], triangle[2]}, {triangle[2], triangle[0]}}};
    return heightOn(triangle, place) || nearestFromAbove(edges, place).w < margin;
}

void clear(const ScatterInputs& inputs, const Aabb& box, Spots& spots) {
    for (const ClearedLine& cleared : inputs.clearedLines) {
        if (const auto lines = cleared.line.linesNear(box, cleared.reach); !lines.empty()) {
            std::erase_if(spots, [&](const auto& spot) {
                return nearestFromAbove(lines, spot.place).w < cleared.reach;
            });
        }
    }

    for (const ClearedSolids& cleared : inputs.clearedSolids) {
        cleared.solids.forEachTriangle(box.grown({cleared.margin, kEndlessHeight, cleared.margin}),
                                       [&](const Triangle& triangle, Entity /*owner*/) {
                                           std::erase_if(spots, [&](const auto& spot) {
                                               return isWithinMargin(triangle, cleared.margin, spot.place);
                                           });
                                       });
    }
}

bool suits(const ScatterInputs& inputs, const glm::vec3& point, const glm::vec3& normal) {
    const Scatter& scatter = inputs.scatter;
    const float height = (inputs.toWorld * glm::vec4(point, 1)).y;
    return normal.y >= std::cos(glm::radians(scatter.slope)) - 1e-5f &&
           height >= scatter.minHeight.value_or(height) && height <= scatter.maxHeight.value_or(height);
}

/// Nothing if no item has a weight.
std::optional<std::size_t> itemFor(const Scatter& scatter, float chance) {
    double total = 0;
    for (const ScatterItem& item : scatter.items) {
        total += item.weight;
    }

    double left = chance * total;
    for (std::size_t item = 0; item < scatter.items.size(); ++item) {
        left -= scatter.items[item].weight;
        if (left < 0) {
            return item;
        }
    }
    return std::nullopt;
}

glm::mat4 placeOf(const Scatter& scatter, const ScatterItem& item, const glm::vec3& point,
                  const glm::vec3& normal, Random& random) {
    constexpr glm::vec3 kUp(0, 1, 0);
    const float scale = item.scale * glm::mix(scatter.minScale, scatter.maxScale, random.next());
    const glm::quat turn = glm::angleAxis(glm::radians(scatter.turn / 2) * random.centred(), kUp);
    const glm::quat lean(kUp, glm::normalize(glm::mix(kUp, normal, scatter.lean)));

    glm::mat4 place(glm::mat3_cast(lean * turn) * scale);
    place[3] = {point - kUp * scatter.sink, 1};
    return place;
}

} // namespace

std::shared_ptr<const ScatterCell> ScatterInputs::deriveCell(glm::ivec2 cell) const {
    const Aabb box = boxOfCell(scatter, cell);
    Spots spots = pattern.spotsWithin(fromAbove(box.min), fromAbove(box.max), scatter.density);
    thinByPaint(*this, spots);
    clear(*this, box, spots);
    if (spots.empty()) {
        return nullptr;
    }

    std::vector<glm::vec2> places;
    std::ranges::transform(spots, std::back_inserter(places), &ScatterPattern::Spot::place);
    const std::vector<Landing> landings = ground.drop(places, box);

    ScatterCell derived;
    derived.places.resize(scatter.items.size());
    for (std::size_t index = 0; index < spots.size(); ++index) {
        const Landing& landing = landings[index];
        const glm::vec3 point(places[index].x, landing.height, places[index].y);
        const std::optional<std::size_t> item = itemFor(scatter, spots[index].random.next());
        if (item && landing.entity && suits(*this, point, landing.normal)) {
            const glm::mat4 place =
                placeOf(scatter, scatter.items[*item], point, landing.normal, spots[index].random);
            derived.places[*item].emplace_back(place);
            derived.bounds.add(sources.models[*item]->bounds.transformed(place));
        }
    }

    // A copy has no spare room in its vectors.
    return derived.bounds.empty() ? nullptr : std::make_shared<const ScatterCell>(derived);
}

Aabb boxOfCell(const Scatter& scatter, glm::ivec2 cell) {
    const glm::vec3 half = scatter.size / 2.0f;
    const glm::vec2 low = glm::vec2(cell) * kScatterCellSide;
    const glm::vec2 high = low + kScatterCellSide;
    return {glm::max(glm::vec3(low.x, -half.y, low.y), -half),
            glm::min(glm::vec3(high.x, half.y, high.y), half)};
}

Raster unpaintedCover(const Scatter& scatter) {
    return {glm::ivec2(kLargestScatter + 1), 1,
            static_cast<std::uint16_t>(std::lround(scatter.coverage * UINT16_MAX))};
}

} // namespace diorama
