// The functions that the page calls. page/engine.js gives them their types.

#include "app/web/page.h"
#include "app/web/web_game.h"
#include "engine/sound/sounds.h"
#include "engine/ui/game_window.h"
#include "engine/ui/input.h"

namespace diorama {
namespace {

/// An exception would reach the page without its message.
template <class Work>
void tellingFailure(Work work) {
    try {
        work();
    } catch (const std::bad_alloc&) {
        pageFail("There is not enough memory.");
    } catch (const std::exception& error) {
        pageFail(error.what());
    }
}

/// A project's policies may leave any system out.
template <class Wanted, class Use>
void withSystem(WebGame* game, Use use) {
    if (auto* system = game->world().system<Wanted>()) {
        use(*system);
    }
}

} // namespace

extern "C" {

/// Null after a failure. The game lives as long as the page.
WebGame* gameStart(const char* folder, const char* stored) {
    std::unique_ptr<WebGame> game;
    tellingFailure([&] { game = std::make_unique<WebGame>(folder, stored); });
    return game.release();
}

void gameTick(WebGame* game, double seconds) {
    tellingFailure([&] { game->tick(seconds); });
}

void gameCloseScreen(WebGame* game) {
    game->closeScreen();
}

void gameLeaveFullscreen(WebGame* game) {
    withSystem<GameWindow>(game, [](GameWindow& window) { window.settings.isFullscreen = false; });
}

void gameSetMuted(WebGame* game, bool isMuted) {
    withSystem<Sounds>(game, [&](Sounds& sounds) {
        sounds.setMuted(isMuted);
        if (isMuted) {
            sounds.hold();
        }
    });
}

/// For keys, and for buttons of the mouse and the gamepad, by their names.
void gameSetKey(WebGame* game, const char* name, bool isDown) {
    withSystem<Input>(game, [&](Input& input) { input.setKey(name, isDown); });
}

/// For a key of the main block, by what is printed on it and by what a US keyboard has in its place.
void gameSetCharacterKey(WebGame* game, char32_t printed, char place, bool isDown) {
    withSystem<Input>(game, [&](Input& input) {
        input.setKey(characterKeyName(printed, place), characterKeyName(0, place), isDown);
    });
}

void gameSetPadAxis(WebGame* game, std::size_t axis, float tilt) {
    withSystem<Input>(game, [&](Input& input) { input.setPadAxis(axis, tilt); });
}

void gameSetMouse(WebGame* game, float x, float y) {
    withSystem<Input>(game, [&](Input& input) { input.setMouse({x, y}); });
}

void gameMoveLockedMouse(WebGame* game, float x, float y) {
    withSystem<Input>(game, [&](Input& input) { input.moveLockedMouse({x, y}); });
}

void gameLoseMouse(WebGame* game) {
    withSystem<Input>(game, [](Input& input) { input.loseMouse(); });
}

void gameTurnWheel(WebGame* game, float notches) {
    withSystem<Input>(game, [&](Input& input) { input.turnWheel(notches); });
}
}

} // namespace diorama
