#pragma once

#include "engine/world/world.h"

struct lua_State;

namespace diorama {

inline constexpr const char* kTestSuffix = ".test.lua";

struct TestName {
    /// A project path.
    std::string file;
    std::string function;
};

/// One of a project's Lua tests, as it runs in a World. Whoever steps that calls `advance` before each frame.
class GameTest {
public:
    static constexpr std::uint64_t kUsualFrameLimit = 10'000;

    /// The World must outlive it.
    GameTest(World& world, TestName name, std::uint64_t frameLimit = kUsualFrameLimit);
    GameTest(const GameTest&) = delete;
    GameTest& operator=(const GameTest&) = delete;

    /// Runs it up to its next wait. False once it is over.
    bool advance();

    /// Only the first counts.
    void fail(Diagnostic cause);
    const std::optional<Diagnostic>& failure() const { return failure_; }

private:
    void start(lua_State* lua);

    World& world_;
    TestName name_;
    std::uint64_t frameLimit_;

    std::shared_ptr<int> resume_;
    int line_ = 1;
    bool isOver_ = false;
    std::optional<Diagnostic> failure_;
};

/// The functions of the table that a file returns, in the order of their lines.
InitResult<Names> testsIn(World& world, const std::string& file);

} // namespace diorama
