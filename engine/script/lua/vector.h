#pragma once

#include "engine/schema/color.h"

#include <glm/glm.hpp>

struct lua_State;

namespace diorama {

/// A vector or a colour as scripts have it: immutable, and in doubles.
struct LuaVector {
    static constexpr const char* kLuaName = "vector";

    enum class Kind : unsigned char { Vec3, Vec4, Color };

    glm::dvec4 lanes{0};
    Kind kind = Kind::Vec3;

    int size() const { return kind == Kind::Vec3 ? 3 : 4; }
};

/// A colour that was faded past 0 or 1, brought back into range. One such as (255, 128, 0) was meant on
/// another scale, and stays as it is so that it is refused.
glm::dvec4 clampedColor(const glm::dvec4& rgba);

/// Adds the globals `vec3` and `color`.
void openVectors(lua_State* lua);

/// Floats become their shortest decimals, so that a script reads the 0.1 that was written.
void pushVector(lua_State* lua, const glm::vec4& lanes, LuaVector::Kind kind);

/// A whole number becomes an integer, so that it prints as it was written.
void pushNumber(lua_State* lua, double number);

} // namespace diorama
