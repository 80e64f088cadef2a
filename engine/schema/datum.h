#pragma once

#include "engine/schema/color.h"
#include "engine/schema/entity.h"
#include "engine/schema/value.h"

#include <glm/vec3.hpp>
#include <string>
#include <variant>
#include <vector>

namespace diorama {

/// A value that passes between features and scripts: an argument, a result, or a part of a message.
using Datum = std::variant<std::monostate, bool, double, std::string, glm::vec3, Color, Entity, Value,
                           std::vector<Entity>, std::vector<glm::vec3>>;

/// In the order of Datum's alternatives.
enum class DatumType : unsigned char {
    None,
    Bool,
    Number,
    Text,
    Vector,
    Color,
    Entity,
    Data,
    Entities,
    Points
};

} // namespace diorama
