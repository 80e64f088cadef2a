#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/output.h"

#include <CLI/CLI.hpp>

#include <charconv>

namespace diorama {
namespace {

constexpr int kLargestSide = 16384;
constexpr const char* kTargetHelp = "A scene file, or a project's folder";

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

class CommandLine {
public:
    explicit CommandLine(const Schema& schema) : schema_(schema) {
        app_.set_version_flag("--version", "diorama " DIORAMA_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 fine, 1 errors in the data or a script, 2 a wrong call.\n"
                    "'diorama SUBCOMMAND --help' says more. The editor is diorama-editor.");
        addRun();
        addFileCommands();
        addGitCommands();
    }

    int run(int argc, const char* const* argv) {
        try {
            app_.parse(argc, argv);
        } catch (const CLI::Success& request) {
            return app_.exit(request);
        } catch (const CLI::ParseError& error) {
            return wrongCall(error.what(), argc > 1 ? argv[1] : "");
        }

        if (app_.get_subcommands().empty()) {
            fmt::print(stderr, "{}", app_.help());
            return kExitWrongCall;
        }
        return status_;
    }

private:
    CLI::App& add(const std::string& name, const std::string& help, const std::function<int()>& action) {
        names_.push_back(name);
        return *app_.add_subcommand(name, help)->footer("")->callback([this, action] { status_ = action(); });
    }

    void addRun() {
        CLI::App& run = add("run", "Play a scene, in a window or without one", [this] {
            if (std::ranges::count(Names{run_.screenshot, run_.dump, run_.stats}, "-") > 1) {
                throw CLI::ValidationError("only one output can go to standard output");
            }
            return runCommand(schema_, run_);
        });

        const auto count = [](std::string_view text) { return numberIn<std::uint64_t>(text, 0, UINT64_MAX); };
        const auto seconds = [](std::string_view text) { return numberIn(text, 0.0, 3600.0); };
        const auto samples = [](std::string_view text) { return numberIn(text, 0, 64); };
        PlayOptions& options = run_.options;

        run.add_option("TARGET", run_.target, kTargetHelp)->required()->type_name("");
        run.add_flag("--headless", options.headless, "No window, and no OpenGL unless there is a screenshot");
        addParsed(run, "--frames", options.frames, count, "a whole number from 0",
                  "Stop after N frames; 0 only loads (headless default: 1)")
            ->type_name("N");
        addParsed(run, "--dt", options.step, seconds, "seconds, from 0 to 3600",
                  "A fixed step in seconds, run flat out (headless default: 1/60)")
            ->type_name("S");
        addParsed(run, "--size", options.size, sizeIn, "WxH, each from 1 to 16384",
                  "The size in pixels (default: 1280x720)")
            ->type_name("WxH");
        addParsed(run, "--msaa", options.samples, samples, "a number from 0 to 64",
                  "Samples a pixel; 0 is off (default: 4)")
            ->type_name("N");
        run.add_option("--screenshot", run_.screenshot, "Save the last frame")->type_name("PNG");
        run.add_option("--dump", run_.dump, "Save the World after the last frame, as JSON")
            ->type_name("FILE");
        run.add_option("--stats", run_.stats, "Save timings and draw counts, as JSON")->type_name("FILE");
        addParsed(run, "--shuffle", run_.shuffleSeed, count, "a whole number from 0",
                  "Reorder whatever has no promised order")
            ->type_name("SEED");
        addParsed(
            run, "--threads", run_.threads, [](std::string_view text) { return numberIn(text, 1, 1024); },
            "a number from 1 to 1024", "The most threads to use (default: one for each core)")
            ->type_name("N");
        run.footer("In the window, F1 shows the hierarchy and timings.\nA file named - is standard "
                   "output.\nExample: diorama run game --headless --screenshot "
                   "shot.png --dump -");
    }

    void addFileCommands() {
        CLI::App& check = add("check", "Report every problem of a scene, or of all of a project's scenes",
                              [this] { return checkCommand(schema_, target_, flag_); });
        check.add_option("TARGET", target_, kTargetHelp)->required()->type_name("");
        check.add_flag("--json", flag_, "Print them to standard output as JSON");

        CLI::App& format = add("fmt", "Rewrite scenes in canonical form",
                               [this] { return formatCommand(schema_, scenes_, flag_); });
        format.add_option("SCENE", scenes_, "Scene files")->required()->type_name("");
        format.add_flag("--check", flag_, "Change nothing, and exit 1 if one is not canonical");

        CLI::App& explain =
            add("explain", "Show the pipeline, or how an entity is built and why it is or isn't live",
                [this] { return explainCommand(schema_, target_, entity_); });
        explain.add_option("SCENE", target_, kTargetHelp)->required()->type_name("");
        explain.add_option("ENTITY", entity_, "An entity's id or name")->type_name("");

        CLI::App& exporter = add("export", "Write a checked project folder that runs anywhere",
                                 [this] { return exportCommand(schema_, target_, output_); });
        exporter.add_option("TARGET", target_, kTargetHelp)->required()->type_name("");
        exporter.add_option("-o,--output", output_, "The folder to write")->required()->type_name("DIR");

        CLI::App& importer = add("import", "Make a scene with an entity for each of a model's nodes",
                                 [this] { return importCommand(schema_, target_, output_, flag_); });
        importer.add_option("MODEL", target_, "A glTF, GLB, OBJ, FBX, DAE, STL or PLY file")
            ->required()
            ->type_name("");
        importer.add_option("-o,--output", output_, "The scene to write; or a .glb file, to convert only")
            ->required()
            ->type_name("SCENE");
        importer.add_flag("--force", flag_, "Replace that file, and the project's copy of the model");

        add("new", "Start a project with a camera, a light and a floor",
            [this] { return newCommand(schema_, output_); })
            .add_option("DIR", output_, "The folder to make")
            ->required()
            ->type_name("");

        CLI::App& schema = add("schema", "Print the JSON Schema of scene files, with a project's plugins",
                               [this] { return schemaCommand(schema_, target_, flag_); });
        schema
            .add_option("TARGET", target_,
                        "A scene file, or a project's folder (default: the current folder)")
            ->type_name("");
        schema.add_flag("--lua", flag_, "Instead, write the project's .diorama/api.lua for text editors");
    }

    void addGitCommands() {
        add("diff", "List what differs between two scenes, by entity and field",
            [this] { return diffCommand(schema_, scenes_[0], scenes_[1]); })
            .add_option("SCENE", scenes_, "The scene before, and the scene after")
            ->required()
            ->expected(2)
            ->type_name("");

        add("merge", "Merge two versions of a scene into the first; exit 1 on a conflict",
            [this] { return mergeCommand(schema_, scenes_[0], scenes_[1], scenes_[2]); })
            .footer("To have git use it:\n  git config merge.diorama.driver 'diorama merge %O %A %B' && echo "
                    "'*.scene.json merge=diorama' >> .gitattributes")
            ->add_option("SCENE", scenes_, "BASE, OURS and THEIRS")
            ->required()
            ->expected(3)
            ->type_name("");
    }

    int wrongCall(std::string message, const std::string& first) const {
        const bool isCommand = std::ranges::count(names_, first) > 0;
        if (!isCommand && !first.starts_with('-')) {
            message = fmt::format("unknown command '{}'{}", first, thenSuggest(didYouMean(first, names_)));
        }

        fmt::print(stderr, "diorama: error: {}\nSee 'diorama {}--help'.\n", message,
                   isCommand ? first + " " : "");
        return kExitWrongCall;
    }

    const Schema& schema_;
    CLI::App app_{"Runs, checks and exports Diorama scenes.", "diorama"};
    Names names_;
    int status_ = kExitFine;

    RunRequest run_;
    std::string target_;
    std::string entity_;
    std::string output_;
    std::vector<std::string> scenes_;
    bool flag_ = false;
};

} // namespace

int runCommandLine(const Schema& schema, int argc, const char* const* argv) {
    try {
        return CommandLine(schema).run(argc, argv);
    } catch (const std::exception& error) {
        return report(failure("{}", error.what()));
    }
}

} // namespace diorama
