#pragma once

#include "engine/render/view.h"

#include <QFont>

#include <span>
#include <string>
#include <vector>

struct ImGuiContext;

namespace diorama {

/// What Dear ImGui draws inside the picture. Its OpenGL context must be current for all that it does.
class Overlay {
public:
    using Statistic = std::pair<std::string, std::string>;

    /// `pixelRatio` is device pixels to a logical one.
    Overlay(const QFont& font, float pixelRatio);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    float pixelRatio() const { return pixelRatio_; }

    void begin(glm::ivec2 pixels);
    void addStatistics(std::span<const Statistic> statistics);

    /// Marks an entity's origin and axes, by which one without a mesh can be seen too.
    void addAxes(const View& view, const glm::mat4& matrix);

    /// Draws into the bound framebuffer.
    void end();

private:
    ImGuiContext* context_;
    float pixelRatio_;
};

} // namespace diorama
