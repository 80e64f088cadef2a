#include "editor/tools/paint/sculpting.h"

#include <glm/gtc/noise.hpp>

namespace diorama {

void raiseBy(Raster& heights, const Dab& dab, float height) {
    dab.forEachSample(heights, [&](glm::ivec2 sample, float weight) {
        heights.set(sample, 0, static_cast<float>(heights.at(sample)) + height * weight);
    });
}

void smooth(Raster& heights, const Dab& dab, float part) {
    // A wide brush looks further, or it would take many passes to show. The nearest samples count too, or
    // finer ripples would stay.
    const glm::ivec2 reach = glm::max(dab.radius / 6.0f, 1.0f);
    const Raster before = heights;

    dab.forEachSample(heights, [&](glm::ivec2 sample, float weight) {
        float sum = 0;
        for (const glm::ivec2 step : {reach, glm::ivec2(1)}) {
            for (const glm::ivec2 side : {glm::ivec2(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
                sum += static_cast<float>(before.at(sample + side * step));
            }
        }
        const auto own = static_cast<float>(before.at(sample));
        heights.set(sample, 0, glm::mix(own, (sum + 2 * own) / 10, part * weight));
    });
}

void flattenTo(Raster& heights, const Dab& dab, float height, float part) {
    dab.forEachSample(heights, [&](glm::ivec2 sample, float weight) {
        heights.set(sample, 0,
                    glm::mix<float>(heights.at(sample), height, std::min(2 * part * weight, 1.0f)));
    });
}

void roughen(Raster& heights, const Dab& dab, float height) {
    dab.forEachSample(heights, [&](glm::ivec2 sample, float weight) {
        const glm::vec2 place = glm::vec2(sample) / dab.radius;
        const float bump = glm::simplex(place) + 0.35f * glm::simplex(place * 2.7f);
        heights.set(sample, 0, static_cast<float>(heights.at(sample)) + height * bump * weight);
    });
}

void paintLayer(Raster& paint, const Dab& dab, std::optional<int> layer, float part) {
    // Finer steps would not show, and would make the scene much larger.
    constexpr float kStep = UINT16_MAX / 255.0f;

    dab.forEachSample(paint, [&](glm::ivec2 sample, float weight) {
        for (int channel = 0; channel < paint.channels(); ++channel) {
            const float steps = glm::mix<float>(paint.at(sample, channel), channel == layer ? UINT16_MAX : 0,
                                                std::min(2 * part * weight, 1.0f)) /
                                kStep;
            paint.set(sample, channel, std::round(steps) * kStep);
        }
    });
}

void cutHoles(Raster& holes, const Dab& dab, bool cuts) {

    dab.forEachSample(holes,
                      [&](glm::ivec2 cell, float /*weight*/) { holes.set(cell, 0, cuts ? UINT16_MAX : 0); });
}

} // namespace diorama
