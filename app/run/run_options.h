#pragma once

#include "app/run/run_command.h"

namespace CLI {
class App;
}

namespace diorama {

/// The options that `diorama run` and `diorama-player` share. `request` must outlive the parsing.
void addRunOptions(CLI::App& run, RunRequest& request);

} // namespace diorama
