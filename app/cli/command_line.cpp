#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/run/output.h"
#include "app/run/run_options.h"
#include "serialization/new_project.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

namespace diorama {
namespace {

constexpr const char* kTargetHelp = "A scene file, or a project's folder";

class CommandLine {
public:
    explicit CommandLine(const Schema& schema) : schema_(schema) {
        app_.set_version_flag("--version", "diorama " DIORAMA_VERSION);
        app_.require_subcommand(0, 1);
        app_.footer("Exit status: 0 fine, 1 errors in the data or a script, 2 a wrong call.\n"
                    "'diorama SUBCOMMAND --help' says more. The editor is diorama-editor.");
        addRun();
        addTest();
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
        CLI::App& run = add("run", "Play a scene, in a window or without one",
                            [this] { return runCommand(schema_, run_); });

        run.add_option("TARGET", run_.target, kTargetHelp)->required()->type_name("");
        addRunOptions(run, run_);
        run_.options.hasDebugOverlay = true;
        run.footer("In the window, F1 shows the hierarchy and timings.\nA file named - is standard "
                   "output.\nExample: diorama run game --headless --screenshot "
                   "shot.png --dump -");
    }

    void addTest() {
        CLI::App& test = add("test", "Run a project's Lua tests, without a window",
                             [this] { return testCommand(schema_, test_); });
        test.add_option("TARGET", test_.target, kTargetHelp)->required()->type_name("");
        test.add_option("--junit", test_.junit, "Save the results as JUnit XML")->type_name("FILE");
        test.add_option("--only", test_.only, "Run the tests whose file or name contains this")
            ->type_name("TEXT");
        test.add_option("--frames", test_.frameLimit, "Fail a test that takes more frames (default: 10000)")
            ->check(CLI::Range(0, INT_MAX).description(""))
            ->type_name("N");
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
                [this] { return explainCommand(schema_, target_, entity_, frames_, replay_); });
        explain.add_option("SCENE", target_, kTargetHelp)->required()->type_name("");
        CLI::Option* entity = explain.add_option("ENTITY", entity_, "An entity's id or name")->type_name("");
        explain
            .add_option_function<int>(
                "--frames", [this](int frames) { frames_ = frames; },
                "Play N frames first, and say who changed each flag")
            ->check(CLI::Range(0, INT_MAX).description(""))
            ->type_name("N")
            ->needs(entity);
        explain.add_option("--replay", replay_, "The same with a recording, to its end or for --frames")
            ->type_name("FILE")
            ->needs(entity);

        CLI::App& bake = add("bake", "Bake the light volumes of a scene, or of all of a project's scenes",
                             [this] { return bakeCommand(schema_, target_, flag_); });
        bake.add_option("TARGET", target_, kTargetHelp)->required()->type_name("");
        bake.add_flag("--force", flag_, "Bake those that are up to date too");

        addExport();
        addImport();

        addNew();

        CLI::App& schema = add("schema", "Print the JSON Schema of scene files, with a project's plugins",
                               [this] { return schemaCommand(schema_, target_, form_); });
        schema
            .add_option("TARGET", target_,
                        "A scene file, or a project's folder (default: the current folder)")
            ->type_name("");
        CLI::Option* lua = schema.add_flag_callback(
            "--lua", [this] { form_ = SchemaForm::Lua; },
            "Instead, write the project's .diorama/api.lua for text editors");
        schema
            .add_flag_callback(
                "--markdown", [this] { form_ = SchemaForm::Markdown; },
                "Instead, print a reference page of the policies and components")
            ->excludes(lua);
    }

    void addNew() {
        Names templates;
        for (const ProjectTemplate& each : kProjectTemplates) {
            templates.emplace_back(each.name);
        }

        CLI::App& starter = add("new", "Start a project, empty or from a template",
                                [this] { return newCommand(schema_, output_, template_); });
        starter.add_option("DIR", output_, "The folder to make")->required()->type_name("");
        starter
            .add_option("--template", template_,
                        fmt::format("One of {} (default: {})", fmt::join(templates, ", "), template_))
            ->check(CLI::IsMember(templates).description(""))
            ->type_name("NAME");
    }

    void addExport() {
        CLI::App& exporter =
            add("export", "Write a checked project folder that runs anywhere, or a scene as glTF",
                [this] { return exportTarget(); });
        exporter.add_option("TARGET", target_, kTargetHelp)->required()->type_name("");
        exporter.add_option("-o,--output", output_, "The folder to write, or a .glb file")
            ->required()
            ->type_name("DIR");

        CLI::Option* player = exporter.add_flag_callback(
            "--player", [this] { platform_ = Platform::Linux; },
            "Add diorama-player and its libraries, so that it starts by itself on Linux");
        exporter
            .add_flag_callback(
                "--web", [this] { platform_ = Platform::Web; },
                "Write a static site, which plays the game in a browser")
            ->excludes(player);
        exporter.add_flag("--used-only", usedOnly_,
                          "Leave out the scenes and assets that the first scene does not lead to");
        exporter.add_flag("--force", overwrites_, "Replace a .glb file that is no earlier export");
    }

    int exportTarget() const {
        if (extensionOf(output_) == ".gltf") {
            return wrongCall("a scene goes out as one binary file, so its name must end in .glb", "export");
        }
        if (platform_ == Platform::Web && extensionOf(output_) == ".zip") {
            return wrongCall("a web export is a folder; zip its files afterwards", "export");
        }
        if (extensionOf(output_) != ".glb") {
            return overwrites_ ? wrongCall("--force is only for a .glb file", "export")
                               : exportCommand(schema_, target_, output_, platform_, usedOnly_);
        }
        return platform_ || usedOnly_
                   ? wrongCall("--player, --web and --used-only are only for a folder", "export")
                   : exportGltfCommand(schema_, target_, output_, overwrites_);
    }

    void addImport() {
        CLI::App& importer =
            add("import", "Make a scene of a model's nodes, or bring in a whole folder of art", [this] {
                std::error_code error;
                return (fs::is_directory(import_.source, error) ? importFolderCommand
                                                                : importCommand)(schema_, import_);
            });
        importer
            .add_option("MODEL", import_.source, "A glTF, GLB, OBJ, FBX, DAE, STL or PLY file; or a folder")
            ->required()
            ->type_name("");
        importer
            .add_option("-o,--output", import_.output,
                        "The scene to write; a .glb file, to convert only; or a folder")
            ->required()
            ->type_name("SCENE");
        importer.add_flag("--force", import_.overwrites,
                          "Replace that file, and the project's copy of the model");

        importer
            .add_option("--scale", import_.units.scale,
                        "Metres to one unit of an OBJ, STL or PLY file (default: 1)")
            ->check(CLI::Range(1e-6, 1e6).description(""))
            ->type_name("METRES");
        importer
            .add_option_function<std::string>(
                "--up", [this](const std::string& axis) { import_.units.isZUp = axis == "z"; },
                "The axis that is up in such a file (default: y)")
            ->transform(CLI::IsMember({"y", "z"}, CLI::ignore_case).description(""))
            ->type_name("y|z");
        importer.add_flag("--progress", import_.showsProgress, "Print each file of a folder as it is begun");
    }

    void addGitCommands() {
        add("diff", "List what differs between two scenes, by entity and field",
            [this] { return diffCommand(schema_, scenes_[0], scenes_[1]); })
            .add_option("SCENE", scenes_, "The scene before, and the scene after")
            ->required()
            ->expected(2)
            ->type_name("");

        CLI::App& merger = add("merge", "Merge two versions of a scene or a material; exit 1 on a conflict",
                               [this] { return merge(); });
        merger.footer("'diorama git-setup' has git use it.");
        merger
            .add_option("SCENE", scenes_,
                        "BASE, OURS and THEIRS; or one scene that git has left with conflict markers")
            ->required()
            ->expected(1, 3)
            ->type_name("");
        merger.add_option("--path", target_, "Where the scene belongs in its project, if OURS is a copy")
            ->type_name("FILE");

        add("git-setup", "Have git merge this clone's scenes by entity and field",
            [this] { return gitSetupCommand(target_); })
            .add_option("DIR", target_, "A folder of the project (default: the current folder)")
            ->type_name("");
    }

    int merge() const {
        if (scenes_.size() == 2) {
            return wrongCall("it takes three versions of a scene, or one scene with conflict markers",
                             "merge");
        }
        return scenes_.size() == 1 ? mergeMarkedCommand(schema_, scenes_[0])
                                   : mergeCommand(schema_, scenes_[0], scenes_[1], scenes_[2], target_);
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
    ImportRequest import_;
    TestRequest test_;
    std::optional<std::uint64_t> frames_;
    std::string replay_;
    std::string target_;
    std::string entity_;
    std::string output_;
    std::vector<std::string> scenes_;
    std::string template_{kProjectTemplates.front().name};
    std::optional<Platform> platform_;
    bool flag_ = false;
    bool usedOnly_ = false;
    bool overwrites_ = false;
    SchemaForm form_ = SchemaForm::Json;
};

} // namespace

int runCommandLine(const Schema& schema, int argc, const char* const* argv) {
    try {
        return finishOutput(CommandLine(schema).run(argc, argv));
    } catch (const std::exception& error) {
        return report(failure("{}", error.what()));
    }
}

} // namespace diorama
