#include "assets/files.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <lua.hpp>

namespace diorama {
namespace {

/// What a piece of Lua prints in the sandbox.
Names printedBy(const std::string& code) {
    Playing game(scripted("a", {"a.lua"}), {{"a.lua", scriptWith("onStart", code)}});
    return game.runAndReport();
}

} // namespace

class LibraryTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void patternsMatchAsInLuaItself() {
        const std::string cases =
            readFile(DIORAMA_SOURCE_DIR "/tests/engine/script/pattern_cases.lua").value();
        const std::unique_ptr<lua_State, void (*)(lua_State*)> stock(luaL_newstate(), lua_close);
        luaL_openlibs(stock.get());
        QCOMPARE(luaL_dostring(stock.get(), cases.c_str()), 0);

        const Names ours =
            printedBy("for _, line in ipairs((function() " + cases + " end)()) do print(line) end");
        QCOMPARE(ours.size(), lua_rawlen(stock.get(), -1));
        for (std::size_t i = 0; i < ours.size(); ++i) {
            lua_rawgeti(stock.get(), -1, static_cast<lua_Integer>(i) + 1);
            QCOMPARE(ours[i], std::string(lua_tostring(stock.get(), -1)));
            lua_pop(stock.get(), 1);
        }
    }

    void keysHaveAFixedOrder() {
        QCOMPARE(printedBy("local a, b, c, d = {}, function() end, coroutine.create(print), vec3(0, 0, 0) "
                           "local t = {[d] = 'd', [c] = 'c', [b] = 'b', [a] = 'a', [true] = 'T', [false] = "
                           "'F', z = 'z', Z = 'Z', "
                           "[-1] = 'm', [0.5] = 'h', [7] = 7, [6] = 6, 1, 2} "
                           "local s = '' for _, v in pairs(t) do s = s .. v end print(s) "
                           "s = '' for _, v in next, t do s = s .. v end print(s)"),
                 Names(2, "1267mhZzFTabcd"));
    }

    void aTableCanBeClearedOrWalkedAgainWithinAWalk() {
        QCOMPARE(printedBy("local t, s = {a = 1, b = 1, c = 1, d = 1}, '' "
                           "for k in pairs(t) do t.c = nil for j in pairs(t) do s = s .. k .. j if j == 'b' "
                           "then break end end end print(s) "
                           "for k in pairs(t) do if k == 'b' then break end end t.a, t.bb, s = nil, 1, '' "
                           "for k in pairs(t) do s = s .. k .. ' ' t[k] = nil end print(s, next(t)) "
                           "for k, v in pairs(setmetatable({}, {__pairs = function() return pairs{x = 1} "
                           "end})) do print(k, v) end"),
                 (Names{"aaabbabbdadb", "b bb d \tnil", "x\t1"}));
    }

    void aLongSortKeepsEqualItemsInOrder() {
        QCOMPARE(
            printedBy("local t = {} for i = 1, 1000 do t[i] = {key = i % 3, i = i} end "
                      "table.sort(t, function(a, b) return a.key < b.key end) print(t[1].i, t[2].i, "
                      "t[334].i, t[1000].i) "
                      "for i = 1, 1000 do t[i] = i * 7 % 1000 end table.sort(t) print(t[1], t[500], t[1000]) "
                      "table.sort(t, function() return math.random() < 0.5 end) print(#t)"),
            (Names{"3\t6\t1\t998", "0\t499\t999", "1000"}));
    }

    void aListWithItsOwnLengthStillWorks() {
        QCOMPARE(
            printedBy(
                "local real = {3, 1} local t = setmetatable({}, {__index = real, __newindex = real, __len = "
                "function() return #real end}) "
                "table.insert(t, 1, 2) table.sort(t) print(table.concat(t, ','), table.remove(t, 1), #t)"),
            Names{"1,2,3\t1\t2"});
    }
};

} // namespace diorama

DIORAMA_SUITE(LibraryTest)
#include "library_test.moc"
