#pragma once

#include "engine/render/view.h"

#include <span>
#include <string>

namespace diorama {

// What the editor draws inside the picture, on the ImGuiLayer that has begun.

using Statistic = std::pair<std::string, std::string>;

void paintStatistics(std::span<const Statistic> statistics);

/// Marks an entity's origin and axes, by which one without a mesh can be seen too.
void paintAxes(const View& view, const glm::mat4& matrix);

} // namespace diorama
