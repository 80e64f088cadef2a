#include "engine/script/lua/string_library.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/pattern.h"

namespace diorama {
namespace {

std::string_view checkString(lua_State* lua, int index) {
    luaL_checkstring(lua, index);
    return textAt(lua, index);
}

/// An argument that counts from 1, or from the end if it is negative, as an offset. It may lie beyond the
/// end.
std::size_t optionalStart(lua_State* lua, int index, std::size_t size) {
    const lua_Integer start = luaL_optinteger(lua, index, 1);
    if (start >= 0) {
        return static_cast<std::size_t>(std::max<lua_Integer>(start, 1) - 1);
    }
    return static_cast<std::size_t>(std::max<lua_Integer>(static_cast<lua_Integer>(size) + start, 0));
}

int pushRange(lua_State* lua, std::size_t start, std::size_t end) {
    lua_pushinteger(lua, static_cast<lua_Integer>(start) + 1);
    lua_pushinteger(lua, static_cast<lua_Integer>(end));
    return 2;
}

/// string.find gives where a match is and then its captures, and string.match only those.
template <bool GivesRange>
int searchString(lua_State* lua) {
    const std::string_view subject = checkString(lua, 1);
    const std::string_view pattern = checkString(lua, 2);
    const std::size_t first = optionalStart(lua, 3, subject.size());

    if (GivesRange &&
        (lua_toboolean(lua, 4) != 0 || pattern.find_first_of("^$*+?.([%-") == std::string_view::npos)) {
        if (const std::optional<std::size_t> start = PatternMatcher(lua, subject, pattern).findPlain(first)) {
            return pushRange(lua, *start, *start + pattern.size());
        }
        luaL_pushfail(lua);
        return 1;
    }

    const bool isAnchored = pattern.starts_with('^');
    PatternMatcher matcher(lua, subject, pattern.substr(isAnchored ? 1 : 0));
    for (std::size_t start = first; start <= subject.size() && (start == first || !isAnchored); ++start) {
        if (const std::optional<std::size_t> end = matcher.matchAt(start)) {
            const int count = GivesRange ? pushRange(lua, start, *end) : 0;
            return count + (!GivesRange || matcher.captureCount() > 0 ? matcher.pushCaptures() : 0);
        }
    }

    luaL_pushfail(lua);
    return 1;
}

/// Its upvalues are the subject, the pattern, where to go on, and whether a match has ended there.
int nextMatch(lua_State* lua) {
    const std::string_view subject = textAt(lua, lua_upvalueindex(1));
    const auto first = static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(3)));
    const bool followsMatch = lua_toboolean(lua, lua_upvalueindex(4)) != 0;

    PatternMatcher matcher(lua, subject, textAt(lua, lua_upvalueindex(2)));
    for (std::size_t start = first; start <= subject.size(); ++start) {
        if (const std::optional<std::size_t> end = matcher.matchAt(start);
            end && !(followsMatch && end == first)) {
            lua_pushinteger(lua, static_cast<lua_Integer>(*end));
            lua_replace(lua, lua_upvalueindex(3));
            lua_pushboolean(lua, 1);
            lua_replace(lua, lua_upvalueindex(4));
            return matcher.pushCaptures();
        }
    }
    return 0;
}

int eachMatch(lua_State* lua) {
    const std::size_t size = checkString(lua, 1).size();
    checkString(lua, 2);
    const std::size_t start = std::min(optionalStart(lua, 3, size), size + 1);

    lua_settop(lua, 2);
    lua_pushinteger(lua, static_cast<lua_Integer>(start));
    lua_pushboolean(lua, 0);
    lua_pushcclosure(lua, guarded<nextMatch>, 4);
    return 1;
}

void addExpanded(lua_State* lua, PatternMatcher& matcher, std::string_view text, luaL_Buffer& out) {
    matcher.spend(text.size());
    for (std::size_t mark = text.find('%'); mark != std::string_view::npos; mark = text.find('%')) {
        luaL_addlstring(&out, text.data(), mark);
        const char code = mark + 1 < text.size() ? text[mark + 1] : '\0';
        if (code == '%') {
            lua_pushliteral(lua, "%");
        } else if (code < '0' || code > '9') {
            reject("invalid use of '%' in replacement string");
        } else if (code - '0' > std::max(matcher.captureCount(), 1)) {
            reject("invalid capture index %{} in replacement string", code);
        } else {
            matcher.pushCapture(code - '1');
        }

        luaL_addvalue(&out);
        text.remove_prefix(mark + 2);
    }
    luaL_addlstring(&out, text.data(), text.size());
}

/// The third argument of string.gsub says what the last match becomes.
void addReplacement(lua_State* lua, PatternMatcher& matcher, luaL_Buffer& out) {
    if (lua_isstring(lua, 3) != 0) {
        addExpanded(lua, matcher, checkString(lua, 3), out);
        return;
    }

    if (lua_istable(lua, 3)) {
        matcher.pushCapture(0);
        lua_gettable(lua, 3);
    } else {
        lua_pushvalue(lua, 3);
        lua_call(lua, matcher.pushCaptures(), 1);
    }

    if (lua_toboolean(lua, -1) == 0) {
        lua_pop(lua, 1);
        matcher.pushCapture(-1);
    } else if (lua_isstring(lua, -1) == 0) {
        reject("invalid replacement value (a {})", luaL_typename(lua, -1));
    }
    luaL_addvalue(&out);
}

int substitute(lua_State* lua) {
    const std::string_view subject = checkString(lua, 1);
    const std::string_view pattern = checkString(lua, 2);
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    luaL_argexpected(lua, lua_isstring(lua, 3) != 0 || lua_istable(lua, 3) || lua_isfunction(lua, 3), 3,
                     "string/function/table");

    const bool isAnchored = pattern.starts_with('^');
    PatternMatcher matcher(lua, subject, pattern.substr(isAnchored ? 1 : 0));
    luaL_Buffer out;
    luaL_buffinit(lua, &out);

    lua_Integer count = 0;
    std::size_t copied = 0;
    for (std::size_t at = 0; at <= subject.size() && count < most;) {
        // An empty match right after another one doesn't count.
        if (const std::optional<std::size_t> end = matcher.matchAt(at);
            end && (count == 0 || end != copied)) {
            luaL_addlstring(&out, subject.data() + copied, at - copied);
            addReplacement(lua, matcher, out);
            ++count;
            at = copied = *end;
        } else {
            ++at;
        }

        if (isAnchored) {
            break;
        }
    }

    luaL_addlstring(&out, subject.data() + copied, subject.size() - copied);
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

/// Lua's own, which is its upvalue, would copy nothing as often as it is asked to.
int repeatString(lua_State* lua) {
    if (checkString(lua, 1).empty() && (lua_isnoneornil(lua, 3) || checkString(lua, 3).empty())) {
        luaL_checkinteger(lua, 2);
        lua_pushliteral(lua, "");
        return 1;
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

} // namespace

void limitStringLibrary(lua_State* lua) {
    lua_getglobal(lua, LUA_STRLIBNAME);
    addFunctions(lua, {{"find", guarded<searchString<true>>},
                       {"match", guarded<searchString<false>>},
                       {"gmatch", eachMatch},
                       {"gsub", guarded<substitute>}});
    lua_pop(lua, 1);
    wrapFunction(lua, LUA_STRLIBNAME, "rep", repeatString);
}

} // namespace diorama
