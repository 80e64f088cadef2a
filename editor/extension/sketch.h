#pragma once

#include "editor/extension/projector.h"

#include <QColor>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace diorama {

struct GuideMesh;

/// Lines, fills and text in logical pixels, which Dear ImGui draws over the picture.
class Sketch {
public:
    using Points = std::vector<glm::vec2>;

    void line(Points points, const QColor& color, float width = 1.5f, bool closed = false);
    /// The polygon must be convex.
    void fill(Points points, const QColor& color);
    /// Centred on `place`. With a `backing`, it lies on a plate of that colour, and moves down to clear
    /// earlier plates. Text is drawn over all lines and fills.
    void text(glm::vec2 place, std::string words, const QColor& color,
              const QColor& backing = Qt::transparent);

    /// A line through points in the world, less what is behind the eye. It fades where something hides it.
    void line(const Projector& projector, std::span<const glm::vec3> points, const QColor& color);

    /// A see-through surface in the world, hidden by what is in front of it. It may be large.
    void mesh(std::shared_ptr<const GuideMesh> shown, const QColor& color) {
        meshes_.emplace_back(std::move(shown), color);
    }
    const std::vector<std::pair<std::shared_ptr<const GuideMesh>, QColor>>& meshes() const { return meshes_; }

    /// Has the game's panels, texts and buttons drawn below it, with the viewport as their screen.
    void showGameUi() { showsGameUi_ = true; }
    bool showsGameUi() const { return showsGameUi_; }

    static Points circle(glm::vec2 centre, float radius);
    static Points rectangle(glm::vec2 corner, glm::vec2 opposite);

    /// Has what is drawn from now on fade as a whole if that point of the world is hidden, until it is called
    /// with none.
    void fadeWith(const Projector& projector, const std::optional<glm::vec3>& point);

    /// Gives the depth of the picture at a pixel.
    using Depths = std::function<float(glm::vec2 pixel)>;

    /// Adds it to the ImGuiLayer that has begun, within an area there.
    void paint(glm::vec2 origin, glm::vec2 size, const Depths& depths = {}) const;

private:
    struct Stroke {
        Points points;
        QColor color;
        /// 0 for a fill.
        float width = 0;
        bool closed = false;
        std::string words;
        QColor backing;

        /// A pixel, and its depth.
        std::optional<glm::vec3> anchor;

        /// Of each point, for a line in the world.
        std::vector<float> depths;
    };

    void paintTexts(glm::vec2 origin) const;
    static void paintFading(const Stroke& stroke, glm::vec2 origin, glm::vec2 size, const Depths& depths);

    std::optional<glm::vec3> anchor_;

    bool showsGameUi_ = false;
    std::vector<Stroke> strokes_;
    std::vector<std::pair<std::shared_ptr<const GuideMesh>, QColor>> meshes_;
};

/// A circle in the world, whose last point is its first. `right` and `up` have the length of its radius.
std::vector<glm::vec3> ringOf(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up);

/// Whether a point lies in a convex polygon.
bool isInside(glm::vec2 point, const Sketch::Points& polygon);

/// The colour as Dear ImGui packs it.
std::uint32_t inkOf(const QColor& color);

/// A round handle with a dark rim.
void drawDot(Sketch& sketch, glm::vec2 centre, float radius, const QColor& color);

/// Text on a dark plate at a point of the world.
void drawLabel(Sketch& sketch, const Projector& projector, const glm::vec3& point, std::string words);

/// Such as "2.5 m".
std::string metresText(float metres);

} // namespace diorama
