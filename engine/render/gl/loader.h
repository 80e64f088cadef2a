#pragma once

#include "assets/result.h"
#include "engine/render/gl/program.h"

#include <optional>

namespace diorama::gl {

using GlFunction = void (*)();
using FunctionLookUp = GlFunction (*)(const char* name);

/// Finds the OpenGL functions of the current context, and checks that it is new enough. A browser needs none.
Result<void> load(FunctionLookUp lookUp);

Dialect driverDialect();
std::string_view driverName();

/// Whether somebody waits for each frame.
enum class Pace : bool { Live, Still };

/// The most samples that anisotropic filtering should take. It is 1 where the driver has none, and for live
/// frames in software, which it would make seven times as slow.
float anisotropyLimit(Pace pace);

struct DriverFault {
    /// The graphics card was reset, so all that was made in the context is gone.
    bool isContextLost = false;
    std::string message;
};

/// What has gone wrong since the last call, if anything.
std::optional<DriverFault> takeDriverFault();

/// Sets what WebGL2 always has on, and OpenGL does not. No other file calls what WebGL2 lacks.
void enableWebDefaults();

/// Has triangles drawn as their edges. Only the editor asks for it, which does not run in a browser.
void setWireframe(bool isOn);

} // namespace diorama::gl
