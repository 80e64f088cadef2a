#pragma once

#include "app/screen/screen.h"
#include "serialization/game.h"

namespace diorama {

/// A game in a browser, whose page calls it for each frame.
class WebGame {
public:
    /// `stored` is the JSON that the page has kept from an earlier run, or empty. It throws if the game has
    /// errors.
    WebGame(const fs::path& folder, const std::string& stored);

    World& world() { return game_->world(); }

    /// `seconds` have passed since the last frame.
    void tick(double seconds);

    /// For when the browser has taken WebGL away. The next frame makes all that it needs again.
    void closeScreen() { screen_.reset(); }

private:
    Schema schema_;
    std::unique_ptr<Game> game_;
    std::optional<Screen> screen_;
};

} // namespace diorama
