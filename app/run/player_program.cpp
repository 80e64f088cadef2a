#include "app/run/player_program.h"

#include "app/run/output.h"
#include "app/run/run_options.h"
#include "serialization/installation.h"

#include <CLI/CLI.hpp>

namespace diorama {

int runPlayer(const Schema& schema, int argc, const char* const* argv) {
    RunRequest request{.target = programFolder().string()};
    CLI::App app("Plays a Diorama game.", "diorama-player");
    app.set_version_flag("--version", "diorama-player " DIORAMA_VERSION);
    const CLI::Option* target =
        app.add_option("TARGET", request.target,
                       "A scene file, or a project's folder (default: the program's own folder)")
            ->type_name("");
    addRunOptions(app, request);

    try {
        app.parse(argc, argv);
        request.options.title = target->empty() ? programFolder().filename().string() : "";
        request.showsErrorsInWindow = argc == 1;
        return finishOutput(runCommand(schema, std::move(request)));
    } catch (const CLI::ParseError& error) {
        return finishOutput(app.exit(error) == 0 ? kExitFine : kExitWrongCall);
    } catch (const std::exception& error) {
        return report(failure("{}", error.what()));
    }
}

} // namespace diorama
