#pragma once

#include "assets/model.h"

#include <optional>
#include <string_view>

namespace diorama {

/// "builtin:box" and its kind.
std::vector<std::string> builtinModelPaths();

/// The shape that such a path names, centred on the origin and one unit across.
std::optional<Model> builtinModel(std::string_view path);

/// A see-through box with drawn edges, one unit across.
Model placeholderModel(const glm::vec3& color);

} // namespace diorama
