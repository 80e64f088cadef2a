#pragma once

#include "engine/physics/geometry/sweep.h"

#include <deque>

namespace diorama {

/// Turns the poses that a script gives a body, at any frame rate, into motion over physics steps. The body
/// follows a little behind, so that it always knows where the next step ends.
///
/// A sudden move is either a jump, which must fling nothing, or the start of a fast motion. The body waits
/// for the move after it to tell which.
class KinematicPath {
public:
    /// `radius` is the body's, and weighs a turn against a shift.
    KinematicPath(const btTransform& pose, double radius);

    const btTransform& goal() const { return goal_; }
    void setGoal(const btTransform& pose, bool isInStep);

    /// Whether it is moved in physics steps, and not in frames.
    bool isStepped() const { return isStepped_; }

    /// Whether a move that took so long, or one that it is waiting on, may be a jump.
    bool mayJump(double seconds) const;

    /// Makes one move of all since the last call. Gives the pose to jump to, if there is one.
    std::optional<btTransform> record(double seconds);

    /// Gives up all that is left of the way to the goal.
    void jump(double seconds);

    /// The pose after a step. It tries to have `reserve` seconds of moves left then.
    btTransform advance(double reserve);

    /// The pose after all moves that are certain. Nothing rides on a trigger, so its pace need not be even.
    btTransform advanceFully();

    bool hasEnded() const {
        return moves_.empty() && !suddenMove_ && last_.speed() == 0 && goal_ == recorded_;
    }

private:
    struct Move {
        btTransform to;
        double seconds;
    };

    struct Pace {
        double dot(const Pace& other) const { return linear.dot(other.linear) + rim.dot(other.rim); }
        double speed() const { return std::sqrt(dot(*this)); }
        bool continues(const Pace& before) const { return dot(before) > before.dot(before) / 4; }

        btVector3 linear = zeroVector();

        /// The spin times the radius.
        btVector3 rim = zeroVector();
    };

    Pace paceOver(double seconds) const;
    bool isSudden(const Pace& pace) const;
    void restartAt(const btTransform& pose);

    double radius_;
    btTransform reached_;
    btTransform recorded_;
    btTransform goal_;
    std::deque<Move> moves_;
    std::optional<Move> suddenMove_;

    Pace last_;
    double glidingSpeed_ = 0;
    bool isSteady_ = false;
    bool isUnderWay_ = false;
    bool isStepped_ = false;

    /// How long it has gone on by guessing, in a frame that was longer than any before.
    double guessedSeconds_ = 0;
};

} // namespace diorama
