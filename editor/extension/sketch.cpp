#include "editor/extension/sketch.h"

#include "editor/widgets/theme.h"
#include <QRectF>
#include <algorithm>
#include <fmt/format.h>
#include <glm/gtc/constants.hpp>
#include <imgui.h>
#include <utility>

namespace diorama {
namespace {

constexpr int kRingSteps = 64;

/// ImGui smooths the edges of a fill only if it runs clockwise.
bool isClockwise(const Sketch::Points& points) {
    float area = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const glm::vec2& next = points[(i + 1) % points.size()];
        area += points[i].x * next.y - next.x * points[i].y;
    }
    return area > 0;
}

QColor faded(QColor color, bool isHidden) {
    color.setAlphaF(color.alphaF() * (isHidden ? 0.28f : 1));
    return color;
}

} // namespace

void Sketch::fadeWith(const Projector& projector, const std::optional<glm::vec3>& point) {
    const std::optional<glm::vec2> pixel = point ? projector.pixelOf(*point) : std::nullopt;
    anchor_ = pixel ? std::optional(glm::vec3(*pixel, projector.depthOf(*point))) : std::nullopt;
}

void Sketch::line(Points points, const QColor& color, float width, bool closed) {
    strokes_.push_back(
        {.points = std::move(points), .color = color, .width = width, .closed = closed, .anchor = anchor_});
}

void Sketch::fill(Points points, const QColor& color) {
    if (!isClockwise(points)) {
        std::ranges::reverse(points);
    }
    strokes_.push_back({.points = std::move(points), .color = color, .anchor = anchor_});
}

void Sketch::text(glm::vec2 place, std::string words, const QColor& color, const QColor& backing) {
    strokes_.push_back({.points = {place}, .color = color, .words = std::move(words), .backing = backing});
}

void Sketch::line(const Projector& projector, std::span<const glm::vec3> points, const QColor& color) {
    const Stroke empty{.color = color, .width = 1.5f};
    strokes_.push_back(empty);
    for (const glm::vec3& point : points) {
        if (const std::optional<glm::vec2> pixel = projector.pixelOf(point)) {
            strokes_.back().points.push_back(*pixel);
            strokes_.back().depths.push_back(projector.depthOf(point));
        } else {
            strokes_.push_back(empty);
        }
    }
}

Sketch::Points Sketch::circle(glm::vec2 centre, float radius) {
    Points points;
    const int steps = radius < 16 ? 16 : kRingSteps;
    for (int step = 0; step < steps; ++step) {
        const float angle = glm::two_pi<float>() * static_cast<float>(step) / static_cast<float>(steps);
        points.push_back(centre + radius * glm::vec2(std::cos(angle), std::sin(angle)));
    }
    return points;
}

Sketch::Points Sketch::rectangle(glm::vec2 corner, glm::vec2 opposite) {
    return {corner, {opposite.x, corner.y}, opposite, {corner.x, opposite.y}};
}

void Sketch::paintFading(const Stroke& stroke, glm::vec2 origin, glm::vec2 size, const Depths& depths) {
    constexpr float kPixelsPerTest = 6;
    constexpr float kMostTests = 400;

    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    const auto addPoint = [&](const glm::vec3& point) {
        canvas.PathLineTo({origin.x + point.x, origin.y + point.y});
    };
    bool wasHidden = false;
    const auto endRun = [&] {
        canvas.PathStroke(inkOf(faded(stroke.color, wasHidden)), ImDrawFlags_None, stroke.width);
    };

    addPoint({stroke.points.front(), 0});
    for (std::size_t index = 1; index < stroke.points.size(); ++index) {
        const glm::vec3 from(stroke.points[index - 1], stroke.depths[index - 1]);
        const glm::vec3 to(stroke.points[index], stroke.depths[index]);
        const float tests = std::clamp(std::ceil(glm::distance(from, to) / kPixelsPerTest), 1.0f, kMostTests);

        for (int test = 0; test < static_cast<int>(tests); ++test) {
            const glm::vec3 middle = glm::mix(from, to, (static_cast<float>(test) + 0.5f) / tests);
            const glm::vec2 pixel(middle);
            if (pixel == glm::clamp(pixel, glm::vec2(0), size) && (depths(pixel) < middle.z) != wasHidden) {
                const glm::vec3 border = glm::mix(from, to, static_cast<float>(test) / tests);
                if (test > 0) {
                    addPoint(border);
                }
                endRun();
                wasHidden = !wasHidden;
                addPoint(border);
            }
        }
        addPoint(to);
    }
    endRun();
}

void Sketch::paintTexts(glm::vec2 origin) const {
    const glm::vec2 padding(7, 4);
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    std::vector<QRectF> plates;
    for (const Stroke& stroke : strokes_) {
        if (stroke.words.empty()) {
            continue;
        }

        const ImVec2 extent = ImGui::CalcTextSize(stroke.words.c_str());
        const glm::vec2 size = glm::vec2(extent.x, extent.y) + 2.0f * padding;
        glm::vec2 corner = glm::round(origin + stroke.points.front() - size / 2.0f);

        // The labels of a small thing would cover one another.
        if (stroke.backing.alpha() > 0) {
            for (const QRectF& plate : plates) {
                if (plate.intersects(QRectF(corner.x, corner.y, size.x, size.y))) {
                    corner.y = std::round(static_cast<float>(plate.bottom())) + 1;
                }
            }
            plates.emplace_back(corner.x, corner.y, size.x, size.y);
        }

        canvas.AddRectFilled({corner.x, corner.y}, {corner.x + size.x, corner.y + size.y},
                             inkOf(stroke.backing), 5);
        canvas.AddText({corner.x + padding.x, corner.y + padding.y}, inkOf(stroke.color),
                       stroke.words.c_str());
    }
}

void Sketch::paint(glm::vec2 origin, glm::vec2 size, const Depths& depths) const {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();
    canvas.PushClipRect({origin.x, origin.y}, {origin.x + size.x, origin.y + size.y});

    for (const Stroke& stroke : strokes_) {
        if (!stroke.words.empty()) {
            continue;
        }
        if (depths && !stroke.depths.empty()) {
            paintFading(stroke, origin, size, depths);
            continue;
        }

        for (const glm::vec2& point : stroke.points) {
            canvas.PathLineTo({origin.x + point.x, origin.y + point.y});
        }

        const bool isHidden = depths && stroke.anchor && depths(*stroke.anchor) < stroke.anchor->z;
        const std::uint32_t ink = inkOf(faded(stroke.color, isHidden));
        if (stroke.width > 0) {
            canvas.PathStroke(ink, stroke.closed ? ImDrawFlags_Closed : ImDrawFlags_None, stroke.width);
        } else {
            canvas.PathFillConvex(ink);
        }
    }
    paintTexts(origin);
    canvas.PopClipRect();
}

std::vector<glm::vec3> ringOf(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up) {
    std::vector<glm::vec3> points;
    for (int step = 0; step <= kRingSteps; ++step) {
        const float angle = glm::two_pi<float>() * static_cast<float>(step) / kRingSteps;
        points.push_back(centre + right * std::cos(angle) + up * std::sin(angle));
    }
    return points;
}

bool isInside(glm::vec2 point, const Sketch::Points& polygon) {
    const bool clockwise = isClockwise(polygon);
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        if (isClockwise({polygon[i], polygon[(i + 1) % polygon.size()], point}) != clockwise) {
            return false;
        }
    }
    return !polygon.empty();
}

std::uint32_t inkOf(const QColor& color) {
    return IM_COL32(color.red(), color.green(), color.blue(), color.alpha());
}

void drawDot(Sketch& sketch, glm::vec2 centre, float radius, const QColor& color) {
    sketch.fill(Sketch::circle(centre, radius + 1.5f), theme::plate());
    sketch.fill(Sketch::circle(centre, radius), color);
}

void drawLabel(Sketch& sketch, const Projector& projector, const glm::vec3& point, std::string words) {
    if (const std::optional<glm::vec2> pixel = projector.pixelOf(point)) {
        sketch.text(*pixel, std::move(words), theme::kText, theme::plate(220));
    }
}

std::string metresText(float metres) {
    return fmt::format("{:g} m", std::round(metres * 1000) / 1000 + 0.0f);
}

} // namespace diorama
