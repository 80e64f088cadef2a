#pragma once

#include "serialization/project.h"
#include "serialization/scripting/game_test.h"

namespace diorama {

struct TestResult {
    TestName name;
    std::optional<Diagnostic> failure;
    /// The frame in which it ended.
    std::uint64_t frame = 0;
    double seconds = 0;
    Names printed;
};

/// Those of each tests/*.test.lua. A file that cannot be read gives one without a function, which fails.
/// If the scene has errors, there are none.
std::vector<TestName> findTests(const Schema& schema, const Target& target, Diagnostics& diagnostics);

/// In a fresh game with an empty storage. An error in any script fails it.
TestResult runTest(const Schema& schema, const Target& target, const TestName& name,
                   std::uint64_t frameLimit);

std::string junitXml(std::span<const TestResult> results);

} // namespace diorama
