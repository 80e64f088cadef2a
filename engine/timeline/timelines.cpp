#include "engine/timeline/timelines.h"

#include "engine/world/entity_diagnostics.h"

namespace diorama {

namespace {

/// A loop that is far shorter than a frame announces its events only so often in one.
constexpr int kMostRoundsInFrame = 8;

} // namespace

Timelines::Timelines(World& world)
    : world_(world), timeline_(world.schema().idOf<Timeline>()),
      enterEvent_(*world.schema().events.find("onTriggerEnter")),
      exitEvent_(*world.schema().events.find("onTriggerExit")),
      timelineRelay_(world, timeline_,
                     {.added = [this](Entity entity) { players_[entity]; },
                      .removed = [this](Entity entity) { players_.erase(entity); }}),
      tracksRelay_(world, world.schema().idOf<TimelineTracks>(), {.changed = [this](Entity entity) {
                       players_[entity].shown.reset();
                       players_[entity].tracks.reset();
                   }}) {
    world.observeEvents(*this);
}

void Timelines::onEvent(Entity entity, const EventType& event, std::span<const Datum> arguments) {
    if (&event == &enterEvent_) {
        overlaps_.emplace(entity, std::get<Entity>(arguments.front()));
    } else if (&event == &exitEvent_) {
        overlaps_.erase({entity, std::get<Entity>(arguments.front())});
        overlaps_.erase({std::get<Entity>(arguments.front()), entity});
    }
}

bool Timelines::hasVisitor(Entity entity, const Timeline& timeline) const {
    // A door's leaf moves within its own sensor, and must not hold itself open.
    const auto isVisitor = [&](Entity part) {
        bool travels = false;
        for (; part; part = world_.parent(part)) {
            const auto movesIt = [&](const TimelineTrack& track) {
                return track.field.starts_with("transform.") &&
                       (track.target.id.empty() ? part == entity : track.target.id == world_.id(part));
            };
            if (std::ranges::any_of(timeline.tracks, movesIt)) {
                break;
            }
            travels |= std::ranges::any_of(world_.recipe(part).policies, [](const Policy* policy) {
                return policy->name == "rigidbody" || policy->name == "character" || policy->name == "crowd";
            });
        }
        return travels;
    };

    const Entity trigger = world_.find(timeline.trigger.id);
    for (auto each = overlaps_.lower_bound({trigger, {}}); each != overlaps_.end() && each->first == trigger;
         ++each) {
        if (isVisitor(each->second)) {
            return true;
        }
    }
    return false;
}

Diagnostic Timelines::problemOf(Entity entity, std::size_t track, const std::string& cause) const {
    return warningOn(world_, entity, fieldPath("timeline", "tracks"),
                     fmt::format("track {}, '{}', does nothing: {}", track + 1,
                                 world_.get<Timeline>(entity)->tracks[track].field, cause));
}

void Timelines::check(Diagnostics& out) const {
    for (const auto& [entity, player] : players_) {
        const std::vector<TimelineTrack>& tracks = world_.get<Timeline>(entity)->tracks;
        for (std::size_t index = 0; index < tracks.size(); ++index) {
            if (const Result<BoundTrack> bound = BoundTrack::bind(world_, entity, tracks[index]); !bound) {
                out.push_back(problemOf(entity, index, bound.error()));
            }
        }
    }
}

std::vector<BoundTrack> Timelines::bind(Entity entity) {
    // What the scene began with has been checked, but not what scripts have made or changed since.
    std::vector<BoundTrack> all;
    const std::vector<TimelineTrack>& tracks = world_.get<Timeline>(entity)->tracks;
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        if (Result<BoundTrack> bound = BoundTrack::bind(world_, entity, tracks[index])) {
            all.push_back(std::move(*bound));
        } else if (world_.frame() > 1) {
            world_.report(problemOf(entity, index, bound.error()));
        }
    }
    return all;
}

void Timelines::play(Entity entity, std::optional<float> speed) {
    world_.modify<Timeline>(entity, [&](Timeline& timeline) {
        timeline.playing = true;
        timeline.speed = speed.value_or(timeline.speed);
        if (!speed && timeline.time == (timeline.speed < 0 ? 0 : timeline.duration())) {
            timeline.time = timeline.speed < 0 ? timeline.duration() : 0;
        }
    });
}

void Timelines::step() {
    // A track may switch or destroy anything, and scripts hear of that at once.
    turns_.clear();
    for (const auto& [entity, player] : players_) {
        turns_.push_back(entity);
    }
    for (const Entity entity : turns_) {
        if (players_.contains(entity) && world_.live(entity, timeline_)) {
            advance(entity);
        }
    }

    for (const auto& [entity, name] : announcements_) {
        if (world_.valid(entity) && name) {
            world_.emit(entity, *world_.schema().events.find("onTimelineEvent"), std::array<Datum, 1>{*name});
        } else if (world_.valid(entity)) {
            world_.emit(entity, *world_.schema().events.find("onTimelineEnd"));
        }
    }
    announcements_.clear();
}

void Timelines::advance(Entity entity) {
    const auto acting = world_.actAs({.kind = Doer::Kind::Timeline, .entity = entity});
    Player& player = players_[entity];
    Timeline& timeline = *world_.getUnobserved<Timeline>(entity);
    const double duration = timeline.duration();
    if (player.shown != timeline.time) {
        player.clock = std::clamp<double>(timeline.time, 0, duration);
        player.hasMoved = false;
    }

    const double way = timeline.trigger.id.empty() || hasVisitor(entity, timeline) ? 1 : -1;
    const double step =
        timeline.playing
            ? way * timeline.speed * (timeline.realTime ? world_.realFrameSeconds() : world_.frameSeconds())
            : 0;
    const bool loops = timeline.loop && duration > 0 && way > 0;
    const double from = player.clock;

    // Sums of frames must not miss the end by their rounding.
    const double wanted = from + step;
    const double to =
        loops ? wanted : std::clamp(std::abs(wanted - duration) < 1e-9 ? duration : wanted, 0.0, duration);
    if (to != from || (step > 0 && duration == 0 && !player.hasMoved)) {
        queueEvents(entity, timeline, from, to, !std::exchange(player.hasMoved, true));
        if (!loops && to == (step > 0 ? duration : 0)) {
            announcements_.emplace_back(entity, std::nullopt);
        }
    }

    player.clock = loops ? to - duration * std::floor(to / duration) : to;
    const float time = timeline.time = static_cast<float>(player.clock);
    if (std::exchange(player.shown, time) == time && player.tracks) {
        return;
    }

    // Out of the player, which a track may remove.
    std::vector<BoundTrack> tracks = player.tracks ? std::move(*player.tracks) : bind(entity);
    player.tracks.emplace();
    for (BoundTrack& track : tracks) {
        track.apply(world_, time);
    }
    if (const auto still = players_.find(entity); still != players_.end() && still->second.tracks) {
        still->second.tracks = std::move(tracks);
    }
}

void Timelines::queueEvents(Entity entity, const Timeline& timeline, double from, double to,
                            bool includesStart) {
    const double way = to >= from ? 1 : -1;
    const double duration = timeline.duration();
    const int rounds = timeline.loop && duration > 0 ? kMostRoundsInFrame : 1;

    std::vector<std::pair<double, const std::string*>> passed;
    for (int round = 0; round < rounds; ++round) {
        for (const TimelineEvent& event : timeline.events) {
            const double ahead = (event.time + way * round * duration - from) * way;
            if ((ahead > 0 || (ahead == 0 && includesStart)) && ahead <= (to - from) * way &&
                event.time <= duration) {
                passed.emplace_back(ahead, &event.name);
            }
        }
    }

    std::ranges::sort(passed);
    for (const auto& [ahead, name] : passed) {
        announcements_.emplace_back(entity, *name);
    }
}

} // namespace diorama
