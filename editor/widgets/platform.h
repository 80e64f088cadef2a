#pragma once

#include <QGuiApplication>

namespace diorama {

/// True if Qt talks to a Wayland compositor directly, and not through Xwayland.
inline bool isNativeWayland() {
    return QGuiApplication::platformName().startsWith("wayland");
}

} // namespace diorama
