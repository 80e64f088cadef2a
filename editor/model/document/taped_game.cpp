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
        game_.world().report({.severity = Severity::Warning, .message = *departure});
        departure_ = std::move(departure);
    }
}

bool TapedGame::followPlan(const std::function<void(const Edits&)>& edit) {
    if (!replayer_) {
        return followTest();
    }
    if (replayer_->isDone()) {
        return false;
    }

    std::ranges::for_each(replayer_->recording().frames[world().frame() + 1].edits, edit);
    if (test_ && world().frame() <= plan_.lastFrameOfTest) {
        test_->advance();
    }
    step(replayer_->beginFrame(game_.world()));
    return true;
}

bool TapedGame::followTest() {
    if (test_ && !world().hasReportedErrors() && test_->advance()) {
        step(kUsualStep);
        return true;
    }

    if (test_ && test_->failure()) {
        game_.world().report(*test_->failure());
    }
    plan_.lastFrameOfTest = world().frame();
    return false;
}

PlayPlan TapedGame::planFor(FrameNumber frame) const {
    PlayPlan plan = plan_;
    plan.replay = recorder_.recording();
    plan.replay->frames.resize(frame + 1);
    plan.lastFrameOfTest = std::min<std::uint64_t>(plan.lastFrameOfTest, std::max(frame, 1U) - 1);
    plan.test = frame > 0 ? plan.test : std::nullopt;
    return plan;
}

} // namespace diorama
