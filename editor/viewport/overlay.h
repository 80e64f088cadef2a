#pragma once

#include <span>
#include <string>

namespace diorama {

// What the editor draws inside the picture, on the ImGuiLayer that has begun.

using Statistic = std::pair<std::string, std::string>;

void paintStatistics(std::span<const Statistic> statistics);

} // namespace diorama
