#include "app/cli/commands.h"
#include "serialization/scripting/test_runner.h"

namespace diorama {

namespace {

std::string outcomeText(const TestResult& result) {
    const std::string name =
        result.name.file + (result.name.function.empty() ? "" : ": " + result.name.function);
    if (!result.failure) {
        return fmt::format("passed  {}\n", name);
    }

    std::string text =
        fmt::format("FAILED  {}, in frame {}\n{}\n", name, result.frame, result.failure->textWithCallers());
    for (const std::string& line : result.printed) {
        text += fmt::format("  printed: {}\n", line);
    }
    return text;
}

} // namespace

int testCommand(const Schema& schema, const TestRequest& request) {
    if (request.target.string().ends_with(kTestSuffix)) {
        return report(failure("name the project's folder, and choose the file with --only {}",
                              request.target.filename().string()));
    }

    Diagnostics diagnostics;
    const std::optional<Target> target = resolveTarget(request.target, diagnostics);
    std::vector<TestName> tests = target ? findTests(schema, *target, diagnostics) : std::vector<TestName>();
    if (report(diagnostics) != kExitFine) {
        return kExitErrors;
    }

    std::erase_if(tests, [&](const TestName& test) {
        return (test.file + ": " + test.function).find(request.only) == std::string::npos;
    });
    if (tests.empty()) {
        return report(request.only.empty()
                          ? failure("there are no tests; write them in tests/NAME{}", kTestSuffix)
                          : failure("no test has '{}' in its file or its name", request.only));
    }

    std::FILE* stream = request.junit == "-" ? stderr : stdout;
    std::vector<TestResult> results;
    std::size_t failures = 0;
    for (const TestName& test : tests) {
        const TestResult& result = results.emplace_back(runTest(schema, *target, test, request.frameLimit));
        failures += result.failure ? 1 : 0;
        fmt::print(stream, "{}", outcomeText(result));
        std::fflush(stream);
    }
    fmt::print(stream, "{} passed, {} failed\n", results.size() - failures, failures);

    const int status =
        request.junit.empty() ? kExitFine : report(writeOutput(request.junit, junitXml(results)));
    return failures > 0 ? kExitErrors : status;
}

} // namespace diorama
