#include "engine/script/lua/vector.h"

#include "engine/schema/value.h"
#include "engine/script/lua/binding.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

std::string_view laneNames(const LuaVector& vector) {
    return std::string_view(vector.kind == LuaVector::Kind::Color ? "rgba" : "xyzw").substr(0, vector.size());
}

int giveVector(lua_State* lua, glm::dvec4 lanes, LuaVector::Kind kind) {
    if (kind == LuaVector::Kind::Vec3) {
        lanes.w = 0;
    }
    pushObject(lua, LuaVector{lanes, kind});
    return 1;
}

int giveNumber(lua_State* lua, double number) {
    pushNumber(lua, number);
    return 1;
}

glm::dvec3 pointAt(lua_State* lua, int index) {
    return checkObject<LuaVector>(lua, index).lanes;
}

int makeVec3(lua_State* lua) {
    return giveVector(lua,
                      {luaL_optnumber(lua, 1, 0), luaL_optnumber(lua, 2, 0), luaL_optnumber(lua, 3, 0), 0},
                      LuaVector::Kind::Vec3);
}

int makeColor(lua_State* lua) {
    return giveVector(lua,
                      {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3),
                       luaL_optnumber(lua, 4, 1)},
                      LuaVector::Kind::Color);
}

/// Lane by lane. Either side may be a number. A colour keeps its alpha.
template <class Operation>
int combine(lua_State* lua) {
    const auto operand = [&](int index) {
        return lua_type(lua, index) == LUA_TNUMBER ? glm::dvec4(lua_tonumber(lua, index))
                                                   : checkObject<LuaVector>(lua, index).lanes;
    };

    const LuaVector& model = checkObject<LuaVector>(lua, lua_type(lua, 1) == LUA_TNUMBER ? 2 : 1);
    glm::dvec4 result = Operation()(operand(1), operand(2));
    if (model.kind == LuaVector::Kind::Color) {
        result.w = model.lanes.w;
    }
    return giveVector(lua, result, model.kind);
}

int negateVector(lua_State* lua) {
    return giveVector(lua, -selfOf<LuaVector>(lua).lanes, selfOf<LuaVector>(lua).kind);
}

int compareVectors(lua_State* lua) {
    const auto* a = testObject<LuaVector>(lua, 1);
    const auto* b = testObject<LuaVector>(lua, 2);
    lua_pushboolean(
        lua, static_cast<int>(a != nullptr && b != nullptr && a->kind == b->kind && a->lanes == b->lanes));
    return 1;
}

int describeVector(lua_State* lua) {
    const auto& vector = selfOf<LuaVector>(lua);
    const glm::dvec4 lanes = vector.lanes + 0.0;
    pushText(lua, fmt::format("({:.7g})", fmt::join(std::span(glm::value_ptr(lanes), vector.size()), ", ")));
    return 1;
}

int lengthOfVector(lua_State* lua) {
    return giveNumber(lua, glm::length(pointAt(lua, 1)));
}

int distanceOfVectors(lua_State* lua) {
    return giveNumber(lua, glm::distance(pointAt(lua, 1), pointAt(lua, 2)));
}

int dotOfVectors(lua_State* lua) {
    return giveNumber(lua, glm::dot(pointAt(lua, 1), pointAt(lua, 2)));
}

int crossOfVectors(lua_State* lua) {
    return giveVector(lua, {glm::cross(pointAt(lua, 1), pointAt(lua, 2)), 0}, LuaVector::Kind::Vec3);
}

int normalizeVector(lua_State* lua) {
    const glm::dvec3 point = pointAt(lua, 1);
    return giveVector(lua, {glm::length(point) > 0 ? point / glm::length(point) : point, 0},
                      LuaVector::Kind::Vec3);
}

int blendVectors(lua_State* lua) {
    const auto& from = checkObject<LuaVector>(lua, 1);
    return giveVector(
        lua, from.lanes + (checkObject<LuaVector>(lua, 2).lanes - from.lanes) * luaL_checknumber(lua, 3),
        from.kind);
}

int unpackVector(lua_State* lua) {
    const auto& vector = checkObject<LuaVector>(lua, 1);
    for (int lane = 0; lane < vector.size(); ++lane) {
        pushNumber(lua, vector.lanes[lane]);
    }
    return vector.size();
}

int indexVector(lua_State* lua) {
    const auto& vector = selfOf<LuaVector>(lua);
    const std::string_view key = textAt(lua, 2);

    if (lua_isinteger(lua, 2) != 0) {
        const lua_Integer lane = lua_tointeger(lua, 2);
        return lane >= 1 && lane <= vector.size() ? giveNumber(lua, vector.lanes[static_cast<int>(lane - 1)])
                                                  : 0;
    }
    if (const std::size_t lane = laneNames(vector).find(key);
        key.size() == 1 && lane != std::string_view::npos) {
        return giveNumber(lua, vector.lanes[static_cast<int>(lane)]);
    }
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        reject("a vector has no '{}'; it has {}, and methods", key, fmt::join(laneNames(vector), ", "));
    }
    return 1;
}

int refuseToChangeVector(lua_State* lua) {
    if (selfOf<LuaVector>(lua).kind == LuaVector::Kind::Color) {
        reject("a colour is a copy and cannot be changed; assign a new one, as in light.color = color(1, "
               "c.g, c.b)");
    }
    reject("a vector is a copy and cannot be changed; assign a new one, as in transform.position = vec3(1, "
           "p.y, p.z)");
}

} // namespace

void openVectors(lua_State* lua) {
    pushSealedMetatable(lua, LuaVector::kLuaName,
                        {{"__add", combine<std::plus<>>},
                         {"__sub", combine<std::minus<>>},
                         {"__mul", combine<std::multiplies<>>},
                         {"__div", combine<std::divides<>>},
                         {"__unm", negateVector},
                         {"__eq", compareVectors},
                         {"__tostring", describeVector},
                         {"__newindex", guarded<refuseToChangeVector>}});

    lua_newtable(lua);
    addFunctions(lua, {{"length", lengthOfVector},
                       {"distance", distanceOfVectors},
                       {"dot", dotOfVectors},
                       {"cross", crossOfVectors},
                       {"normalized", normalizeVector},
                       {"lerp", blendVectors},
                       {"unpack", unpackVector}});
    lua_pushcclosure(lua, guarded<indexVector>, 1);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);

    lua_register(lua, "vec3", makeVec3);
    lua_register(lua, "color", makeColor);
}

void pushVector(lua_State* lua, const glm::vec4& lanes, LuaVector::Kind kind) {
    glm::dvec4 decimals(lanes);
    for (int lane = 0; lane < 4; ++lane) {
        if (lanes[lane] != std::trunc(lanes[lane])) {
            decimals[lane] = Value(lanes[lane]).number();
        }
    }
    giveVector(lua, decimals, kind);
}

void pushNumber(lua_State* lua, double number) {
    if (std::abs(number) < INT32_MAX && number == std::trunc(number)) {
        lua_pushinteger(lua, static_cast<lua_Integer>(number));
    } else {
        lua_pushnumber(lua, number);
    }
}

glm::dvec4 clampedColor(const glm::dvec4& rgba) {
    const glm::dvec3 rgb(rgba);
    const bool isInBytes = glm::floor(rgb) == rgb && std::max({rgb.r, rgb.g, rgb.b}) > 16;
    return isInBytes || glm::any(glm::isnan(rgba)) ? rgba : glm::clamp(rgba, 0.0, 1.0);
}

} // namespace diorama
