#pragma once

#include "engine/script/lua/runtime.h"
#include "engine/script/script.h"

namespace diorama {

/// The table that a script's file returns.
class LuaClass final : public ScriptClass {
public:
    LuaClass(Runtime& runtime, std::string path) : runtime_(runtime), path_(std::move(path)) {}

    /// Reads its file. If that fails, it sets `fault` and keeps the code that it had.
    void load();

    std::unique_ptr<Script> instantiate() override;

    /// Pushes a `self` that belongs to no script, and so acts as a destroyed one. `entity` is a stack index.
    void pushNewSelf(lua_State* lua, int entity) const;

private:
    friend class LuaScript;

    /// Takes the table on top of the stack.
    void adopt(lua_State* lua, std::string_view text);

    Runtime& runtime_;
    std::string path_;

    /// Registry indices. The metatable stays the same through reloads, and leads to the present table.
    std::shared_ptr<int> metatable_;
    std::shared_ptr<int> table_;
    std::array<std::shared_ptr<int>, kCallbackNames.size()> functions_;

    /// Its faults so far that took seconds each.
    int timeouts_ = 0;
    Diagnostic lastTimeout_;
};

} // namespace diorama
