#include "engine/script/lua/sandbox.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/library.h"
#include "engine/script/lua/scoped.h"

#include "assets/utf8.h"
#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <regex>
#include <utility>

namespace diorama {
namespace {

/// What the other scripts get to go on with, when one has filled the memory and holds on to it.
constexpr std::size_t kMemoryReserve = std::size_t{32} << 20;

/// Each block that Lua gets has its serial in front, in a header that keeps the block aligned.
constexpr std::size_t kBlockHeader = alignof(std::max_align_t);

constexpr const char* kModulesKey = "diorama.modules";

int runWork(lua_State* lua) {
    const auto& work = *static_cast<const std::function<void(lua_State*)>*>(lua_touserdata(lua, 1));
    lua_pop(lua, 1);
    work(lua);
    return 0;
}

/// The file of the innermost Lua function that came from one, if `wanted` accepts that frame.
template <class Test>
std::optional<lua_Debug> findFrame(lua_State* lua, Test wanted) {
    constexpr int kDeepest = 200;

    lua_Debug frame{};
    for (int level = 0; level < kDeepest && lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.source[0] == '@' && frame.currentline > 0 && wanted(frame)) {
            return frame;
        }
    }
    return std::nullopt;
}

bool anyFrame(const lua_Debug& /*frame*/) {
    return true;
}

std::string prefixOf(const lua_Debug& frame) {
    return fmt::format("{}:{}: ", static_cast<const char*>(frame.short_src), frame.currentline);
}

/// Carries a syntax error's place through Lua to the message handler.
struct SyntaxError {
    static constexpr const char* kLuaName = "syntax error";

    std::string path;
    int line;
    std::string message;
};

int describeSyntaxError(lua_State* lua) {
    const auto& error = selfOf<SyntaxError>(lua);
    pushText(lua, fmt::format("{}:{}: {}", error.path, error.line, error.message));
    return 1;
}

} // namespace

Sandbox::Sandbox(fs::path root, Print print)
    : root_(std::move(root)), print_(std::move(print)), main_(lua_newstate(allocate, this)) {
    if (main_ == nullptr) {
        throw std::bad_alloc();
    }

    *static_cast<Sandbox**>(lua_getextraspace(main_)) = this;
    watchdog_.emplace(main_, stopIfLate);

    openSafeLibrary(main_);
    lua_register(main_, "require", guarded<require>);
    lua_register(main_, "print", guarded<Sandbox::print>);
    luaL_getsubtable(main_, LUA_REGISTRYINDEX, kModulesKey);
    pushSealedMetatable(main_, SyntaxError::kLuaName,
                        {{"__gc", destroyObject<SyntaxError>}, {"__tostring", describeSyntaxError}});
    lua_settop(main_, 0);
}

Sandbox::~Sandbox() {
    close();
}

void Sandbox::close() {
    watchdog_.reset();
    if (main_ != nullptr) {
        lua_close(std::exchange(main_, nullptr));
    }
}

Sandbox::Fault Sandbox::protect(const Work& work) {
    return call([&](lua_State* lua) { return pushWork(lua, work); });
}

bool Sandbox::endCall(std::size_t firstWork, bool hasSucceeded) {
    const std::vector<Work> works(atEndOfCall_.begin() + static_cast<std::ptrdiff_t>(firstWork),
                                  atEndOfCall_.end());
    atEndOfCall_.resize(firstWork);

    Fault fault = hasSucceeded ? Fault() : takeLastFault();
    const bool hadTimedOut = timedOut_;
    for (const Work& work : works) {
        Fault own = protect(work);
        if (!fault) {
            fault = std::move(own);
        }
    }

    timedOut_ = hasSucceeded ? timedOut_ : hadTimedOut;
    lastFault_ = fault.value_or(Diagnostic());
    return !fault;
}

int Sandbox::pushWork(lua_State* lua, const Work& work) {
    lua_pushcfunction(lua, guarded<runWork>);
    lua_pushlightuserdata(lua, const_cast<Work*>(&work));
    return 1;
}

Result<std::string> Sandbox::readSource(const std::string& path) {
    requirers_.try_emplace(path);
    return readBytes(path).map_error([&](const std::string& reason) {
        return path.empty() ? "no script is chosen" : fmt::format("cannot load '{}': {}", path, reason);
    });
}

int Sandbox::lineOfFunction(int function) const {
    lua_Debug about{};
    lua_rawgeti(state(), LUA_REGISTRYINDEX, function);
    lua_getinfo(state(), ">S", &about);
    return std::max(about.linedefined, 1);
}

void Sandbox::pushChunk(lua_State* lua, const std::string& path, std::string_view text) {
    text = withoutByteOrderMark(text);

    if (luaL_loadbufferx(lua, text.data(), text.size(), ("@" + path).c_str(), "t") == LUA_OK) {
        return;
    }

    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        pushObject(lua, SyntaxError{path, 1, "it is not UTF-8 text; save it again in that encoding"});
        lua_error(lua);
    }

    // The message is "name:line: what", where Lua may have shortened the name.
    const std::string_view message = textAt(lua, -1);
    const std::size_t colon = message.find(':', std::min<std::size_t>(path.size(), LUA_IDSIZE - 1));
    const std::string_view rest = message.substr(colon + 1);

    int line = 0;
    std::from_chars(rest.data(), rest.data() + rest.size(), line);
    pushObject(lua, SyntaxError{path, std::max(line, 1),
                                std::string(line > 0 ? rest.substr(rest.find(' ') + 1) : message)});
    lua_error(lua);
}

std::set<std::string> Sandbox::forget(const std::vector<std::string>& paths) {
    std::set<std::string> stale;
    for (std::vector<std::string> waiting = paths; !waiting.empty();) {
        const auto file = requirers_.find(waiting.back());
        waiting.pop_back();
        if (file != requirers_.end() && stale.insert(file->first).second) {
            waiting.insert(waiting.end(), file->second.begin(), file->second.end());
        }
    }

    protect([&](lua_State* lua) {
        lua_getfield(lua, LUA_REGISTRYINDEX, kModulesKey);
        for (const std::string& path : stale) {
            lua_pushnil(lua);
            lua_setfield(lua, -2, path.c_str());
        }
    });
    return stale;
}

Diagnostic Sandbox::place(lua_State* lua) const {
    const std::optional<lua_Debug> frame = findFrame(lua, anyFrame);
    return frame ? Diagnostic{.file = displayName(frame->source + 1), .line = frame->currentline, .column = 1}
                 : Diagnostic();
}

void* Sandbox::allocate(void* sandbox, void* block, std::size_t oldSize, std::size_t newSize) {
    auto& self = *static_cast<Sandbox*>(sandbox);
    const std::size_t without = self.memoryUsed_ - (block != nullptr ? oldSize : 0);

    std::byte* header = block != nullptr ? static_cast<std::byte*>(block) - kBlockHeader : nullptr;
    if (newSize == 0) {
        std::free(header);
        self.memoryUsed_ = without;
        return nullptr;
    }

    void* moved =
        newSize <= self.memoryLimit_ - without ? std::realloc(header, kBlockHeader + newSize) : nullptr;
    if (moved == nullptr) {
        return nullptr;
    }

    self.memoryUsed_ = without + newSize;
    ++self.allocations_;
    std::memcpy(moved, &self.allocations_, sizeof(std::uint64_t));
    return static_cast<std::byte*>(moved) + kBlockHeader;
}

void* Sandbox::newUserdata(lua_State* lua, std::size_t size, int userValues) {
    // Lua doesn't say where the block of a userdata begins, so its serial stands at the end.
    auto* bytes = static_cast<std::byte*>(lua_newuserdatauv(lua, size + sizeof(std::uint64_t), userValues));
    std::memcpy(bytes + size, &of(lua).allocations_, sizeof(std::uint64_t));
    return bytes;
}

std::uint64_t Sandbox::serialOf(lua_State* lua, int index) {
    const auto* object = static_cast<const std::byte*>(lua_topointer(lua, index));
    if (lua_isthread(lua, index)) {
        object = static_cast<const std::byte*>(lua_getextraspace(lua_tothread(lua, index)));
    } else if (lua_iscfunction(lua, index) != 0) {
        // Without an upvalue, it is only an address in the program.
        if (lua_getupvalue(lua, index, 1) == nullptr) {
            return reinterpret_cast<std::uintptr_t>(object);
        }
        lua_pop(lua, 1);
    }

    std::uint64_t serial = 0;
    std::memcpy(&serial,
                lua_isuserdata(lua, index) != 0 ? object + lua_rawlen(lua, index) - sizeof(serial)
                                                : object - kBlockHeader,
                sizeof(serial));
    return serial;
}

Diagnostic Sandbox::timeout(std::string message) {
    timedOut_ = true;
    return {.message = std::move(message)};
}

std::vector<StackFrame> Sandbox::callersOf(lua_State* lua, const Diagnostic& place) const {
    constexpr std::size_t kMostCallers = 16;

    std::vector<StackFrame> callers;
    bool isPastPlace = false;
    findFrame(lua, [&](lua_Debug& frame) {
        const std::string file = displayName(frame.source + 1);
        if (isPastPlace) {
            lua_getinfo(lua, "n", &frame);
            callers.push_back({file, frame.currentline, frame.name != nullptr ? frame.name : ""});
        }
        isPastPlace |= file == place.file && frame.currentline == place.line;
        return callers.size() == kMostCallers;
    });
    return callers;
}

void Sandbox::stopIfLate(lua_State* lua, lua_Debug* /*event*/) {
    Sandbox& self = of(lua);
    Watchdog& watchdog = self.watchdog();
    watchdog.checkClock();
    watchdog.adjustHook(lua);

    if (watchdog.isInnermostLate()) {
        if (!self.firstStop_) {
            self.firstStop_ = self.place(lua);
            self.firstStop_->callers = self.callersOf(lua, *self.firstStop_);
            self.firstStop_->message = fmt::format(
                "stopped after running for {} seconds; is this an endless loop?", Watchdog::kLimitSeconds);
        }
        luaL_error(lua, "%s", self.firstStop_->message.c_str());
    }
}

int Sandbox::locateError(lua_State* lua) {
    Sandbox& self = of(lua);

    if (const auto* error = testObject<SyntaxError>(lua, 1)) {
        self.located_ = {.file = self.displayName(error->path),
                         .line = error->line,
                         .column = 1,
                         .message = error->message};
        return 1;
    }

    luaL_tolstring(lua, 1, nullptr);
    const std::string_view message = textAt(lua, -1);
    const std::optional<lua_Debug> named =
        findFrame(lua, [&](const lua_Debug& frame) { return message.starts_with(prefixOf(frame)); });

    self.located_ =
        named
            ? Diagnostic{.file = self.displayName(named->source + 1), .line = named->currentline, .column = 1}
            : self.place(lua);
    self.located_.message = message.substr(named ? prefixOf(*named).size() : 0, 2000);
    self.located_.callers = self.callersOf(lua, self.located_);

    // The stack of a timer's coroutine is gone, so only its message still has the place.
    static const std::regex placed(R"(^([^.:][^:]{0,60}\.lua):(\d{1,9}): )");
    if (std::smatch found;
        self.located_.file.empty() && std::regex_search(self.located_.message, found, placed)) {
        self.located_ = {.file = self.displayName(found.str(1)),
                         .line = std::stoi(found[2]),
                         .column = 1,
                         .message = found.suffix()};
    }
    return 1;
}

Diagnostic Sandbox::takeFault(lua_State* lua, int status) {
    Diagnostic fault = std::exchange(located_, {});

    timedOut_ = firstStop_ && watchdog_->isInnermostLate();
    if (timedOut_) {
        watchdog_->excuse();
        return *std::exchange(firstStop_, std::nullopt);
    }

    if (status == LUA_ERRMEM) {
        lua_gc(lua, LUA_GCCOLLECT);
        memoryLimit_ = std::clamp(memoryUsed_ + kMemoryReserve, kMemoryLimit, 2 * kMemoryLimit);
        return {.message = fmt::format("out of memory: scripts may use {} MiB together", kMemoryLimit >> 20)};
    }
    return status == LUA_ERRRUN ? fault : Diagnostic{.message = std::string(textAt(lua, -1))};
}

int Sandbox::require(lua_State* lua) {
    Sandbox& self = of(lua);
    std::string path = checkPath(lua, 1);
    std::ranges::replace(path, '.', '/');
    path += ".lua";

    if (const std::optional<lua_Debug> caller = findFrame(lua, anyFrame)) {
        self.requirers_[path].emplace(caller->source + 1);
    }

    lua_getfield(lua, LUA_REGISTRYINDEX, kModulesKey);
    if (lua_getfield(lua, -1, path.c_str()) != LUA_TNIL) {
        return 1;
    }

    const auto isLoadingIt = [&](const lua_Debug& frame) {
        return frame.linedefined == 0 && frame.source + 1 == path;
    };
    if (findFrame(lua, isLoadingIt)) {
        reject("modules require each other in a circle, through '{}'", path);
    }

    const Result<std::string> text = self.readSource(path);
    if (!text) {
        reject("{}", text.error());
    }

    const Scoped loading(self.loadingModule_, true);
    self.pushChunk(lua, path, *text);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, 1);
        lua_replace(lua, -2);
    }

    lua_pushvalue(lua, -1);
    lua_setfield(lua, -4, path.c_str());
    return 1;
}

int Sandbox::print(lua_State* lua) {
    const int count = lua_gettop(lua);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);

    for (int index = 1; index <= count; ++index) {
        luaL_addstring(&line, index > 1 ? "\t" : "");
        luaL_tolstring(lua, index, nullptr);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);

    if (const Sandbox& self = of(lua); self.print_) {
        self.print_(textAt(lua, -1), self.place(lua));
    }
    return 0;
}

} // namespace diorama
