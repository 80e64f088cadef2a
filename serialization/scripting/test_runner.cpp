#include "serialization/scripting/test_runner.h"

#include "assets/utf8.h"
#include "engine/world/frame_steps.h"
#include "serialization/game.h"
#include "serialization/storage_file.h"
#include <chrono>
#include <fmt/ranges.h>

namespace diorama {

namespace {

constexpr std::size_t kMostTestFiles = 100'000;
constexpr std::size_t kMostPrintedLines = 200;

std::string xmlText(const std::string& text) {
    std::string escaped;
    for (const char letter : validUtf8(text)) {
        if (std::string_view("<>&\"\n\t").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
        }
    }
    return escaped;
}

} // namespace

std::vector<TestName> findTests(const Schema& schema, const Target& target, Diagnostics& diagnostics) {
    WorldServices services;
    usePrivateStorage(Value::object({}), services);
    const std::unique_ptr<Game> game = loadGame(schema, target, services, diagnostics);

    if (!game) {
        return {};
    }

    std::vector<TestName> tests;
    for (const std::string& path : listFiles(target.project.root / "tests", kMostTestFiles)) {
        if (!path.ends_with(kTestSuffix)) {
            continue;
        }

        const std::string file = "tests/" + path;
        for (const std::string& function : testsIn(game->world(), file).value_or(Names{""})) {
            tests.push_back({file, function});
        }
    }
    return tests;
}

TestResult runTest(const Schema& schema, const Target& target, const TestName& name,
                   std::uint64_t frameLimit) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{name};
    const auto fail = [&](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::Error && !result.failure) {
            result.failure = diagnostic;
        }
    };
    const auto print = [&](std::string_view text, const Diagnostic& /*place*/) {
        if (result.printed.size() == kMostPrintedLines) {
            result.printed.erase(result.printed.begin());
        }
        result.printed.emplace_back(text);
    };

    WorldServices services{.print = print, .report = fail};
    usePrivateStorage(Value::object({}), services);
    Diagnostics diagnostics;
    const std::unique_ptr<Game> game = loadGame(schema, target, services, diagnostics);
    std::ranges::for_each(diagnostics, fail);

    if (game && name.function.empty()) {
        testsIn(game->world(), name.file).or_else(fail);
    } else if (game) {
        GameTest test(game->world(), name, frameLimit);
        while (!result.failure && test.advance()) {
            game->world().step(kUsualStep);
        }
        if (test.failure()) {
            fail(*test.failure());
        }
        result.frame = game->world().frame();
    }

    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::string junitXml(std::span<const TestResult> results) {
    const auto failures =
        std::ranges::count_if(results, [](const TestResult& result) { return result.failure.has_value(); });
    std::string xml =
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                    "  <testsuite name=\"diorama\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n",
                    results.size(), failures);

    for (const TestResult& result : results) {
        xml += fmt::format("    <testcase classname=\"{0}\" file=\"{0}\" name=\"{1}\" time=\"{2:.3f}\">\n",
                           xmlText(result.name.file),
                           xmlText(result.name.function.empty() ? result.name.file : result.name.function),
                           result.seconds);
        if (result.failure) {
            xml += fmt::format("      <failure message=\"{}\">In frame {}: {}</failure>\n",
                               xmlText(result.failure->message), result.frame,
                               xmlText(result.failure->textWithCallers()));
        }
        if (!result.printed.empty()) {
            xml += fmt::format("      <system-out>{}</system-out>\n",
                               xmlText(fmt::to_string(fmt::join(result.printed, "\n"))));
        }
        xml += "    </testcase>\n";
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

} // namespace diorama
