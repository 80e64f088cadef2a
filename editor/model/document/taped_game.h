#pragma once

#include "engine/history/history.h"
#include "serialization/game.h"
#include "serialization/replay/recorder.h"
#include "serialization/replay/replayer.h"
#include "serialization/scripting/game_test.h"

namespace diorama {

/// What a game goes through by itself before the user gets it.
struct PlayPlan {
    std::optional<Recording> replay;

    /// It may change the World directly, so it runs along with a replay, up to the frame at which the user
    /// took over.
    std::optional<TestName> test;
    std::uint64_t lastFrameOfTest = UINT64_MAX;

    /// False if the run is not the user's own, whose storage it must then leave alone.
    bool usesStorage = true;
};

/// A game that can be looked back on, and played again.
class TapedGame {
public:
    TapedGame(const Schema& schema, const Project& project, const World& edited, WorldServices services,
              PlayPlan plan);

    Game& game() { return game_; }
    const World& world() const { return game_.world(); }
    History& history() { return history_; }
    const History& history() const { return history_; }

    void endLoading();
    void noteEdits(const Edits& edits) { recorder_.noteEdits(edits); }
    void step(double seconds);

    /// Runs the next frame of its plan, after giving `edit` what was done by hand before that. False if there
    /// is none.
    bool followPlan(const std::function<void(const Edits&)>& edit);

    /// Where the replay has first departed from its recording, if it has.
    const std::optional<std::string>& departure() const { return departure_; }

    /// What leads a fresh game to that frame of this one.
    PlayPlan planFor(FrameNumber frame) const;

private:
    bool followTest();
    void endFrame();

    PlayPlan plan_;
    std::unique_ptr<Replayer> replayer_;
    Recorder recorder_;
    Game game_;
    History history_{game_.world()};
    std::optional<GameTest> test_;
    std::optional<std::string> departure_;
};

} // namespace diorama
