#include "engine/physics/simulation/kinematic_path.h"

#include "engine/physics/touch.h"

#include <algorithm>
#include <utility>

namespace diorama {
namespace {

/// A move is sudden if it is this many metres a second faster than twice the move before.
constexpr double kSuddenSpeed = 5;

/// The most by which it hurries or dawdles to keep its reserve.
constexpr double kPaceAllowance = 0.03;

constexpr double kNoTime = 1e-6;

} // namespace

KinematicPath::KinematicPath(const btTransform& pose, double radius)
    : radius_(radius), reached_(pose), recorded_(pose), goal_(pose) {}

void KinematicPath::setGoal(const btTransform& pose, bool isInStep) {
    goal_ = pose;
    isStepped_ |= isInStep;
}

bool KinematicPath::mayJump(double seconds) const {
    const Pace pace = paceOver(seconds);
    return isSudden(pace) || (suddenMove_ && !pace.continues(last_));
}

std::optional<btTransform> KinematicPath::record(double seconds) {
    if (seconds < kNoTime && goal_ == recorded_) {
        return std::nullopt;
    }

    const Pace pace = paceOver(seconds);
    const bool continues = pace.continues(last_);
    std::optional<btTransform> landing;

    if (suddenMove_ && continues) {
        moves_.push_back(*std::exchange(suddenMove_, std::nullopt));
    } else if (suddenMove_ || (guessedSeconds_ > 0 && !continues)) {
        landing = suddenMove_ ? recorded_ : goal_;
        restartAt(*landing);
    }

    const Move move{goal_, std::max(seconds - std::exchange(guessedSeconds_, 0), kNoTime)};
    if (isSudden(pace) && goal_ != recorded_) {
        suddenMove_ = move;
    } else {
        glidingSpeed_ = pace.speed();
        if (goal_ != recorded_ || !moves_.empty()) {
            moves_.push_back(move);
        }
    }

    isSteady_ = continues && !suddenMove_;
    last_ = pace;
    recorded_ = goal_;
    return landing;
}

void KinematicPath::jump(double seconds) {
    last_ = paceOver(seconds);
    restartAt(goal_);
}

btTransform KinematicPath::advance(double reserve) {
    double queued = 0;
    for (const Move& move : moves_) {
        queued += move.seconds;
    }

    const double due = queued + (suddenMove_ ? suddenMove_->seconds : 0) - reserve;

    // It sets off with a whole step, so that what it hits first meets its true speed.
    isUnderWay_ |= due > kPhysicsStep - kNoTime && !moves_.empty();
    if (!isUnderWay_) {
        return reached_;
    }

    double left = std::clamp(due, kPhysicsStep * (1 - kPaceAllowance), kPhysicsStep * (1 + kPaceAllowance));

    while (!moves_.empty() && left > kNoTime) {
        Move& move = moves_.front();
        if (move.seconds > left + kNoTime) {
            reached_ = Sweep::between(reached_, move.to, move.seconds).poseAt(left);
            move.seconds -= left;
            return reached_;
        }

        reached_ = move.to;
        left -= move.seconds;
        moves_.pop_front();
    }

    // To stop for a hitch would throw off whatever rides on it.
    if (left > kNoTime && isSteady_ && !isStepped_) {
        reached_ = Sweep{reached_, last_.linear, last_.rim / radius_}.poseAt(left);
        guessedSeconds_ += left;
    }
    return reached_;
}

btTransform KinematicPath::advanceFully() {
    if (!moves_.empty()) {
        reached_ = moves_.back().to;
        moves_.clear();
    }
    return reached_;
}

KinematicPath::Pace KinematicPath::paceOver(double seconds) const {
    const Sweep sweep = Sweep::between(recorded_, goal_, std::max(seconds, kNoTime));
    return {sweep.velocity, sweep.spin * radius_};
}

bool KinematicPath::isSudden(const Pace& pace) const {
    return pace.speed() > kSuddenSpeed + 2 * (pace.continues(last_) ? last_.speed() : glidingSpeed_);
}

void KinematicPath::restartAt(const btTransform& pose) {
    reached_ = pose;
    recorded_ = pose;
    moves_.clear();
    suddenMove_.reset();
    isSteady_ = false;
    isUnderWay_ = false;
    guessedSeconds_ = 0;
}

} // namespace diorama
