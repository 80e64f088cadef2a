#include "editor/viewport/game_input.h"

#include "editor/viewport/key_names.h"
#include "editor/widgets/wheel.h"

#include <QKeyEvent>

namespace diorama {
namespace {

const char* nameOfButton(Qt::MouseButton button) {
    if (button == Qt::LeftButton || button == Qt::RightButton) {
        return button == Qt::LeftButton ? "mouse_left" : "mouse_right";
    }
    return button == Qt::MiddleButton ? "mouse_middle" : "";
}

std::string placeNameOf(const QKeyEvent& event) {
    return placeOf(event) != '\0' ? std::string{placeOf(event)} : keyNameOf(event);
}

/// Function keys and combinations with Ctrl or Alt stay the editor's shortcuts.
bool isGameKey(const QKeyEvent& event) {
    const bool isFunctionKey = event.key() >= Qt::Key_F1 && event.key() <= Qt::Key_F35;
    return !isFunctionKey && !event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
}

} // namespace

bool GameInput::take(QEvent& event, Input& input, bool isMouseLocked) {
    switch (event.type()) {
    case QEvent::ShortcutOverride:
        event.setAccepted(isGameKey(static_cast<QKeyEvent&>(event)));
        return event.isAccepted();

    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        takeKey(static_cast<QKeyEvent&>(event), input);
        return true;

    case QEvent::MouseMove:
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease: {
        const auto& mouse = static_cast<QMouseEvent&>(event);
        if (!isMouseLocked) {
            input.setMouse({mouse.position().x(), mouse.position().y()});
        }
        input.setKey(nameOfButton(mouse.button()), event.type() != QEvent::MouseButtonRelease);
        return true;
    }

    case QEvent::Wheel:
        input.turnWheel(notchesOf(static_cast<QWheelEvent&>(event)));
        return true;

    case QEvent::Leave:
        input.loseMouse();
        return false;
    case QEvent::FocusOut:
        held_.clear();
        input.releaseAll();
        return false;

    default:
        return false;
    }
}

void GameInput::takeKey(const QKeyEvent& event, Input& input) {
    if (event.isAutoRepeat()) {
        return;
    }

    if (event.type() == QEvent::KeyPress) {
        input.setKey(held_[event.nativeScanCode()] = keyNameOf(event), placeNameOf(event), true);
        return;
    }

    const auto pressedAs = held_.extract(event.nativeScanCode());
    input.setKey(pressedAs && event.nativeScanCode() != 0 ? pressedAs.mapped() : keyNameOf(event),
                 placeNameOf(event), false);
}

} // namespace diorama
