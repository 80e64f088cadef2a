#include "editor/viewport/key_names.h"

#include "editor/widgets/platform.h"
#include "engine/ui/input.h"

#include <QGuiApplication>
#include <QKeyEvent>

namespace diorama {
namespace {

/// X11 and Wayland number the keys alike, row by row. Other systems don't, and a made-up event has no number.
bool hasKnownScanCode(const QKeyEvent& event) {
    return event.nativeScanCode() != 0 && (QGuiApplication::platformName() == "xcb" || isNativeWayland());
}

} // namespace

char placeOf(const QKeyEvent& event) {
    constexpr std::array<std::pair<quint32, std::string_view>, 7> kRows{{{10, "1234567890"},
                                                                         {24, "qwertyuiop"},
                                                                         {38, "asdfghjkl"},
                                                                         {52, "zxcvbnm"},
                                                                         {79, "789"},
                                                                         {83, "456"},
                                                                         {87, "1230"}}};

    if (!hasKnownScanCode(event)) {
        const bool isDigit = event.key() >= Qt::Key_0 && event.key() <= Qt::Key_9;
        return characterKeyName(event.key(), isDigit ? static_cast<char>(event.key()) : '\0')[0];
    }

    for (const auto& [first, keys] : kRows) {
        if (event.nativeScanCode() - first < keys.size()) {
            return keys[event.nativeScanCode() - first];
        }
    }
    return '\0';
}

std::string keyNameOf(const QKeyEvent& event) {
    if (std::string name = characterKeyName(event.key(), placeOf(event)); !name.empty()) {
        return name;
    }

    switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
        return "enter";
    case Qt::Key_Escape:
        return "escape";
    case Qt::Key_Delete:
        return "delete";
    case Qt::Key_Backtab:
        return "tab";
    case Qt::Key_Shift:
        return "shift";
    case Qt::Key_Control:
        return "ctrl";
    case Qt::Key_Alt:
    case Qt::Key_AltGr:
        return "alt";
    default:
        // Qt spells the other keys that print nothing as Input does.
        return event.key() == Qt::Key_Space || event.key() >= Qt::Key_Escape
                   ? QKeySequence(event.key()).toString().toLower().toStdString()
                   : "";
    }
}

} // namespace diorama
