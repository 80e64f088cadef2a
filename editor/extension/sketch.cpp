#include "editor/extension/sketch.h"

#include <algorithm>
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

} // namespace

void Sketch::line(Points points, const QColor& color, float width, bool closed) {
    strokes_.push_back({std::move(points), color, width, closed});
}

void Sketch::fill(Points points, const QColor& color) {
    if (!isClockwise(points)) {
        std::ranges::reverse(points);
    }
    strokes_.push_back({std::move(points), color});
}

void Sketch::text(glm::vec2 place, std::string words, const QColor& color, const QColor& backing) {
    strokes_.push_back({.points = {place}, .color = color, .words = std::move(words), .backing = backing});
}

void Sketch::line(const Projector& projector, std::span<const glm::vec3> points, const QColor& color) {
    Points run;
    for (const glm::vec3& point : points) {
        if (const std::optional<glm::vec2> pixel = projector.pixelOf(point)) {
            run.push_back(*pixel);
        } else {
            line(std::exchange(run, {}), color);
        }
    }
    line(std::move(run), color);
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

void Sketch::paint() const {
    ImDrawList& canvas = *ImGui::GetBackgroundDrawList();

    for (const Stroke& stroke : strokes_) {
        if (!stroke.words.empty()) {
            const ImVec2 size = ImGui::CalcTextSize(stroke.words.c_str());
            const glm::vec2 corner = glm::round(stroke.points.front() - glm::vec2(size.x, size.y) / 2.0f);
            canvas.AddRectFilled({corner.x - 7, corner.y - 4}, {corner.x + size.x + 7, corner.y + size.y + 4},
                                 inkOf(stroke.backing), 5);
            canvas.AddText({corner.x, corner.y}, inkOf(stroke.color), stroke.words.c_str());
            continue;
        }

        for (const glm::vec2& point : stroke.points) {
            canvas.PathLineTo({point.x, point.y});
        }
        if (stroke.width > 0) {
            canvas.PathStroke(inkOf(stroke.color), stroke.closed ? ImDrawFlags_Closed : ImDrawFlags_None,
                              stroke.width);
        } else {
            canvas.PathFillConvex(inkOf(stroke.color));
        }
    }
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

} // namespace diorama
