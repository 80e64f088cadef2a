#pragma once

#include "editor/extension/projector.h"

#include <QColor>
#include <span>
#include <string>
#include <vector>

namespace diorama {

/// Lines, fills and text in logical pixels, which Dear ImGui draws over the picture.
class Sketch {
public:
    using Points = std::vector<glm::vec2>;

    void line(Points points, const QColor& color, float width = 1.5f, bool closed = false);
    /// The polygon must be convex.
    void fill(Points points, const QColor& color);
    /// Centred on `place`. With a `backing`, it lies on a plate of that colour.
    void text(glm::vec2 place, std::string words, const QColor& color,
              const QColor& backing = Qt::transparent);

    /// A line through points in the world, less what is behind the eye.
    void line(const Projector& projector, std::span<const glm::vec3> points, const QColor& color);

    static Points circle(glm::vec2 centre, float radius);

    /// Adds it to the ImGuiLayer that has begun.
    void paint() const;

private:
    struct Stroke {
        Points points;
        QColor color;
        /// 0 for a fill.
        float width = 0;
        bool closed = false;
        std::string words;
        QColor backing;
    };

    std::vector<Stroke> strokes_;
};

/// A circle in the world, whose last point is its first. `right` and `up` have the length of its radius.
std::vector<glm::vec3> ringOf(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up);

/// Whether a point lies in a convex polygon.
bool isInside(glm::vec2 point, const Sketch::Points& polygon);

/// The colour as Dear ImGui packs it.
std::uint32_t inkOf(const QColor& color);

} // namespace diorama
