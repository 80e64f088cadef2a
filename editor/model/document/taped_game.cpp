#include "editor/model/document/taped_game.h"

#include "engine/world/frame_steps.h"
#include "serialization/storage_file.h"

namespace diorama {

namespace {

std::unique_ptr<Replayer> replayerFor(PlayPlan& plan, const Project& project, WorldServices& services) {
    if (!plan.usesStorage) {
        usePrivateStorage(Value::object({}), services);
    }
    useStorageOf(project, services);
    return plan.replay ? std::make_unique<Replayer>(*std::exchange(plan.replay, std::nullopt), services)
                       : nullptr;
}

} // namespace

TapedGame::TapedGame(const Schema& schema, const Project& project, const World& edited,
                     WorldServices services, PlayPlan plan)
    : plan_(std::move(plan)), replayer_(replayerFor(plan_, project, services)),
      recorder_(project, edited.scenePath(), replayer_ ? replayer_->recording().shuffleSeed : std::nullopt,
                services),
      game_(schema, project, std::move(services), edited.assets().store()) {
    game_.world().setScenePath(edited.scenePath());
}

void TapedGame::endLoading() {
    if (const std::optional<std::uint64_t> seed = recorder_.recording().shuffleSeed) {
        game_.world().shuffle(*seed);
    }
    if (plan_.test) {
        test_.emplace(game_.world(), *plan_.test);
    }
    history_.endLoading();
    endFrame();
}

void TapedGame::step(double seconds) {
    recorder_.beginFrame(world(), seconds);
    game_.world().step(seconds);
    endFrame();
}

void TapedGame::endFrame() {
    recorder_.endFrame(world());
    if (auto departure = replayer_ && !replayer_->isDone() ? replayer_->endFrame(world()) : std::nullopt) {
        departure_ = std::move(departure);
    }
}

bool TapedGame::followPlan(const std::function<void(const Edits&)>& edit) {
    if (replayer_ && !replayer_->isDone()) {
        std::ranges::for_each(replayer_->recording().frames[world().frame() + 1].edits, edit);
        if (test_ && world().frame() <= plan_.testFrames) {
            test_->advance();
        }
        step(replayer_->beginFrame(game_.world()));
        return true;
    }

    if (test_ && !replayer_ && !world().hasReportedErrors() && test_->advance()) {
        step(kUsualStep);
        return true;
    }
    if (test_ && test_->failure()) {
        game_.world().report(*test_->failure());
    }
    plan_.testFrames =
        std::min(plan_.testFrames, world().frame() - (replayer_ && world().frame() > 0 ? 1 : 0));
    return false;
}

PlayPlan TapedGame::planFor(FrameNumber frame) const {
    PlayPlan plan = plan_;
    plan.replay = recorder_.recording();
    plan.replay->frames.resize(frame + 1);
    return plan;
}

std::vector<Edits> TapedGame::editsAfter(FrameNumber frame) const {
    std::vector<Edits> all;
    for (const Recording::Frame& later : std::span(recorder_.recording().frames).subspan(frame + 1)) {
        all.insert(all.end(), later.edits.begin(), later.edits.end());
    }
    all.insert(all.end(), recorder_.latestEdits().begin(), recorder_.latestEdits().end());
    return all;
}

} // namespace diorama
