#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// A file that Lua code names outright, as in `world:spawn("coin.scene.json")` or `require "lib.util"`.
struct LiteralPath {
    /// "world:spawn"
    std::string call;
    std::string path;
    int line = 0;
};

/// Comments don't count, nor does text that is only part of an argument.
std::vector<LiteralPath> literalPathsIn(std::string_view code);

/// What stands between the quotes of each string, outside comments.
std::vector<std::string> stringsIn(std::string_view code);

} // namespace diorama
