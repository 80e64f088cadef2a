#pragma once

#include "assets/result.h"

#include <glad/gl.h>
#include <optional>

namespace diorama::gl {

/// Finds the OpenGL functions of the current context, and checks that it is new enough.
Result<void> load(GLADloadfunc lookUp);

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
