#include "app/run/run_options.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>

namespace diorama {
namespace {

constexpr int kLargestSide = 16384;

/// Reads all of `text` as a number within limits. CLI11 would let "-1" wrap round, and let "nan" pass.
template <class Number>
std::optional<Number> numberIn(std::string_view text, Number least, Number most) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool fits =
        error == std::errc() && end == text.data() + text.size() && number >= least && number <= most;
    return fits ? std::optional(number) : std::nullopt;
}

std::optional<glm::ivec2> sizeIn(std::string_view text) {
    const std::size_t cross = text.find('x');
    const std::optional<int> width = numberIn(text.substr(0, cross), 1, kLargestSide);
    const std::optional<int> height = numberIn(text.substr(cross + 1), 1, kLargestSide);
    return cross != std::string_view::npos && width && height ? std::optional(glm::ivec2(*width, *height))
                                                              : std::nullopt;
}

template <class Place, class Parse>
CLI::Option* addParsed(CLI::App& command, const std::string& name, Place& place, Parse parse,
                       const std::string& wanted, const std::string& help) {
    const auto store = [&place, parse, name, wanted](const std::string& text) {
        const auto parsed = parse(text);
        if (!parsed) {
            throw CLI::ValidationError(name, fmt::format("expected {}, found '{}'", wanted, text));
        }
        place = *parsed;
    };
    return command.add_option_function<std::string>(name, store, help);
}

} // namespace

void addRunOptions(CLI::App& run, RunRequest& request) {
    const auto count = [](std::string_view text) { return numberIn<std::uint64_t>(text, 0, UINT64_MAX); };
    const auto seconds = [](std::string_view text) { return numberIn(text, 0.0, 3600.0); };
    const auto samples = [](std::string_view text) { return numberIn(text, 0, 64); };
    PlayOptions& options = request.options;

    run.add_flag("--headless", options.headless, "No window, and no OpenGL unless there is a screenshot");
    addParsed(run, "--frames", options.frames, count, "a whole number from 0",
              "Stop after N frames; 0 only loads (headless default: 1)")
        ->type_name("N");
    addParsed(run, "--dt", options.step, seconds, "seconds, from 0 to 3600",
              "A fixed step in seconds, run flat out (headless default: 1/60)")
        ->type_name("S");
    addParsed(run, "--size", options.size, sizeIn, "WxH, each from 1 to 16384",
              "The size in pixels (default: the project's, or 1280x720)")
        ->type_name("WxH");
    addParsed(run, "--msaa", options.samples, samples, "a number from 0 to 64",
              "Samples a pixel; 0 is off (default: 4)")
        ->type_name("N");
    run.add_option("--screenshot", request.screenshot, "Save the last frame")->type_name("PNG");
    run.add_option("--dump", request.dump, "Save the World after the last frame, as JSON")->type_name("FILE");
    run.add_option("--audio", request.audio, "Save all sound as a stereo mix, in place of playing it")
        ->type_name("WAV");
    run.add_option("--stats", request.stats, "Save timings and draw counts, as JSON")->type_name("FILE");
    run.add_option("--record", request.record, "Save the input and the steps as it goes, for --replay")
        ->type_name("FILE");
    run.add_option("--replay", request.replay, "Play a recording again, to its end or for --frames")
        ->type_name("FILE")
        ->excludes("--dt");
    addParsed(run, "--shuffle", request.shuffleSeed, count, "a whole number from 0",
              "Reorder whatever has no promised order")
        ->type_name("SEED");
    addParsed(
        run, "--threads", request.threads, [](std::string_view text) { return numberIn(text, 1, 1024); },
        "a number from 1 to 1024", "The most threads to use (default: one for each core)")
        ->type_name("N");

    run.parse_complete_callback([&request] {
        if (request.record == "-") {
            throw CLI::ValidationError("--record needs a file");
        }
        if (std::ranges::count(Names{request.screenshot, request.dump, request.stats, request.audio}, "-") >
            1) {
            throw CLI::ValidationError("only one output can go to standard output");
        }
    });
}

} // namespace diorama
