#pragma once

#include "engine/script/script.h"

#include <algorithm>
#include <random>

namespace diorama {

/// The scripts that one pass calls, packed in no order.
class ScriptQueue {
public:
    /// Each queue of a World has its own `seat`, where a script keeps its place in it.
    explicit ScriptQueue(std::size_t seat) : seat_(seat) {}

    void setMember(Script& script, bool member) {
        Script::Seat& seat = script.seats_[seat_];
        if (member == (seat.index != UINT32_MAX)) {
            return;
        }

        if (member) {
            seat = {static_cast<std::uint32_t>(members_.size()), passes_};
            members_.push_back(&script);
            return;
        }

        members_[seat.index] = members_.back();
        members_.back()->seats_[seat_].index = seat.index;
        members_.pop_back();
        seat.index = UINT32_MAX;
    }

    /// Visits those that are members now, less any that leave before their turn, even if they come back.
    template <class Visit>
    void pass(std::optional<std::mt19937_64>& shuffler, Visit visit) {
        ++passes_;
        turns_ = members_;
        if (shuffler) {
            std::ranges::shuffle(turns_, *shuffler);
        }

        for (std::size_t turn = 0; turn < turns_.size(); ++turn) {
            // Waiting for memory would take as long as the callbacks do.
            fetchAhead(turns_[std::min(turn + kTurnsAhead, turns_.size() - 1)]);

            Script* script = turns_[turn];
            const Script::Seat& seat = script->seats_[seat_];
            if (seat.index != UINT32_MAX && seat.since < passes_) {
                visit(*script);
            }
        }
    }

    std::span<Script* const> members() const { return members_; }

private:
    static constexpr std::size_t kTurnsAhead = 6;

    static void fetchAhead([[maybe_unused]] const Script* script) {
#if defined(__GNUC__)
        constexpr std::size_t kCacheLine = 64;
        for (std::size_t offset = 0; offset < sizeof(Script) + kCacheLine; offset += kCacheLine) {
            __builtin_prefetch(reinterpret_cast<const char*>(script) + offset);
        }
#endif
    }

    std::size_t seat_;
    std::vector<Script*> members_;
    std::vector<Script*> turns_;
    std::uint64_t passes_ = 0;
};

} // namespace diorama
