#pragma once

#include "assets/files.h"
#include "engine/schema/diagnostic.h"
#include "engine/script/lua/watchdog.h"

#include <functional>
#include <lua.hpp>
#include <map>
#include <set>

namespace diorama {

/// A Lua state that a stranger's code can run in: it reaches no file outside one folder, and its time and
/// memory are limited. All work on it happens inside `call` or `protect`.
class Sandbox {
public:
    static constexpr std::size_t kMemoryLimit = std::size_t{256} << 20;

    using Print = std::function<void(std::string_view text, const Diagnostic& place)>;
    using Work = std::function<void(lua_State*)>;

    /// Nothing if all went well.
    using Fault = std::optional<Diagnostic>;

    Sandbox(fs::path root, Print print);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    virtual ~Sandbox();

    static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    /// The coroutine that runs now, on which any further call must be made.
    lua_State* state() const { return watchdog_->running(); }
    Watchdog& watchdog() { return *watchdog_; }

    /// Calls the function that `push` pushes, with the arguments whose number it returns.
    /// `push` is not protected, so it must not allocate.
    template <class Push>
    Fault call(Push push) {
        return succeeds(push) ? Fault() : takeLastFault();
    }

    /// The same for calls in every frame, where even an empty Fault is felt. After false, take the last one.
    template <class Push>
    bool succeeds(Push push) {
        lua_State* lua = state();
        if (lua_checkstack(lua, LUA_MINSTACK) == 0) {
            lastFault_ = {.message = "stack overflow"};
            return false;
        }

        lua_pushcfunction(lua, locateError);

        const int arguments = push(lua);

        const std::size_t putOff = atEndOfCall_.size();
        const Watchdog::Call watched(*watchdog_);
        const int status = lua_pcall(lua, arguments, 0, -arguments - 2);
        if (status != LUA_OK) {
            lastFault_ = takeFault(lua, status);
        }

        lua_pop(lua, status == LUA_OK ? 1 : 2);
        return atEndOfCall_.size() == putOff ? status == LUA_OK : endCall(putOff, status == LUA_OK);
    }

    /// Has work done when the running call ends. If it raises an error, that call has failed.
    void atEndOfCall(Work work) { atEndOfCall_.push_back(std::move(work)); }

    Diagnostic takeLastFault() { return std::move(lastFault_); }

    /// Runs C++ that uses the state, and gives the error that it raised.
    Fault protect(const Work& work);

    /// What `protect` gives to `call`.
    static int pushWork(lua_State* lua, const Work& work);

    /// Reads a file of the folder, and notes it in `files`.
    Result<std::string> readSource(const std::string& path);
    /// For a file that was read elsewhere.
    void noteFile(const std::string& path) { requirers_.try_emplace(path); }

    /// Pushes a file's text as a function, or raises an error.
    void pushChunk(lua_State* lua, const std::string& path, std::string_view text);

    /// Each file that was asked for, found or not, with those that required it.
    const std::map<std::string, std::set<std::string>>& files() const { return requirers_; }
    /// Has `require` read those files again, and the modules that require them. Returns all of them.
    std::set<std::string> forget(const std::vector<std::string>& paths);

    /// For a message handler: the error that is its argument, with its place and its callers.
    Diagnostic locate(lua_State* lua) {
        locateError(lua);
        return std::exchange(located_, {});
    }

    /// The innermost line of a file that is running.
    Diagnostic place(lua_State* lua) const;
    std::string displayName(const std::string& path) const { return forDisplay(root_ / path).string(); }

    /// Where the function at a registry index begins.
    int lineOfFunction(int function) const;

    bool isLoadingModule() const { return loadingModule_; }
    bool wasLastFaultATimeout() const { return timedOut_; }
    std::uint64_t allocations() const { return allocations_; }

    /// Raises an error once the running call is too long. For C++ that a script can keep busy.
    static void checkTime(lua_State* lua) { stopIfLate(lua, nullptr); }

    /// For a table, function, coroutine or userdata: a number that is greater for one that was made later.
    static std::uint64_t serialOf(lua_State* lua, int index);

    /// A userdata with room for `size` bytes, and for its serial.
    static void* newUserdata(lua_State* lua, std::size_t size, int userValues);

protected:
    /// Whatever the state's objects point to must outlive this, so a derived class calls it first.
    void close();

    /// The fault of a call that is not made, because the time for such calls is used up.
    Diagnostic timeout(std::string message);

private:
    virtual Result<std::string> readBytes(const std::string& path) { return readWithin(root_, path); }

    static void* allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t newSize);
    static void stopIfLate(lua_State* lua, lua_Debug* event);
    static int locateError(lua_State* lua);
    static int require(lua_State* lua);
    static int print(lua_State* lua);

    /// The calls that led to `place`.
    std::vector<StackFrame> callersOf(lua_State* lua, const Diagnostic& place) const;

    Diagnostic takeFault(lua_State* lua, int status);
    bool endCall(std::size_t firstWork, bool hasSucceeded);

    fs::path root_;
    Print print_;
    std::vector<Work> atEndOfCall_;
    std::map<std::string, std::set<std::string>> requirers_;

    std::size_t memoryUsed_ = 0;
    std::size_t memoryLimit_ = kMemoryLimit;
    std::uint64_t allocations_ = 0;

    /// What the message handler found, for `takeFault`.
    Diagnostic located_;
    Diagnostic lastFault_;
    /// Where a late call was first stopped. A pcall around that place only makes it stop again further on.
    std::optional<Diagnostic> firstStop_;
    bool timedOut_ = false;
    bool loadingModule_ = false;

    lua_State* main_;
    std::optional<Watchdog> watchdog_;
};

} // namespace diorama
