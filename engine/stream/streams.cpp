#include "engine/stream/streams.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "engine/spatial/guides.h"
#include "engine/world/deferred_instances.h"

namespace diorama {

namespace {

/// More would only hold memory, and keep a nearer one waiting.
constexpr std::size_t kMostJobs = 4;

const EventType& builtinEvent(const World& world, const std::string& name) {
    return *world.schema().events.find(world.schema().events.builtinName(name));
}

} // namespace

Streams::Streams(World& world)
    : world_(world), stream_(world.schema().idOf<Stream>()), streamedIn_(builtinEvent(world, "onStreamedIn")),
      streamedOut_(builtinEvent(world, "onStreamedOut")), demand_(world),
      relay_(world, stream_, {.added = [this](Entity entity) { follow(entity); }}) {
    world.observeTree(*this);
}

void Streams::follow(Entity entity) {
    if (!records_.contains(entity)) {
        records_.put(entity, {});
    }
}

void Streams::onSceneBuilt() {
    // A native script that wakes here may spawn a scene, which then streams from the next frame on.
    if (!std::exchange(isWorking_, true)) {
        const ScopeExit done([&] { isWorking_ = false; });
        complete(Demand::Level::Load);
    }
}

void Streams::step() {
    if (records_.size() == 0 && jobs_.empty()) {
        return;
    }

    isWorking_ = true;
    const ScopeExit done([&] { isWorking_ = false; });

    Pace pace(world_, Pace::Limit::OneFrame);
    complete(Demand::Level::Urgent);
    for (auto job = jobs_.begin(); job != jobs_.end() && !pace.isSpent();) {
        job = advance(*job, pace) ? jobs_.erase(job) : std::next(job);
    }
}

void Streams::complete(Demand::Level least) {
    bool hasWorked = world_.services().plays;

    // Scripts that wake could go on asking for more.
    for (std::size_t round = 0; hasWorked && round <= 2 * kDeepestPrefabs; ++round) {
        plan(least);
        hasWorked = false;
        for (auto job = jobs_.begin(); job != jobs_.end();) {
            Pace pace(world_, Pace::Limit::None);
            const bool isDue = world_.valid(job->instance) && demand_.of(job->instance).level >= least;
            hasWorked |= isDue;
            job = isDue && advance(*job, pace) ? jobs_.erase(job) : std::next(job);
        }
    }
}

void Streams::plan(Demand::Level unlimited) {
    demand_.update();

    std::vector<std::pair<float, Entity>> wanted;
    for (std::size_t index = 0; index < records_.size(); ++index) {
        const Entity instance = records_.owners()[index];
        State& state = records_.records()[index].state;
        if (state == State::New) {
            const bool isDeferred = world_.deferredInstances().find(instance) != nullptr;
            state = isDeferred && topMembersOf(world_, instance).empty() ? State::Out : State::In;
        }

        const Demand::Need need = demand_.of(instance);
        if (state == State::Out && need.level >= Demand::Level::Load) {
            wanted.emplace_back(need.distance, instance);
        } else if (state == State::In && need.level == Demand::Level::None &&
                   world_.deferredInstances().find(instance) != nullptr) {
            // In front, so that memory is freed before more is taken.
            state = State::Moving;
            jobs_.push_front({instance, nullptr, Departure(world_, instance, Departure::Members::Active)});
        }
    }

    std::ranges::sort(wanted);
    for (const auto& [distance, instance] : wanted) {
        if (jobs_.size() < kMostJobs || demand_.of(instance).level >= unlimited) {
            setState(instance, State::Moving);
            jobs_.push_back({instance, std::make_unique<Arrival>(
                                           world_, instance, *world_.deferredInstances().find(instance))});
        }
    }
}

bool Streams::advance(Job& job, Pace& pace) {
    if (!world_.valid(job.instance)) {
        return true;
    }
    if (job.arrival) {
        return arrive(job, pace);
    }
    if (!job.departure->advance(pace)) {
        return false;
    }

    setState(job.instance, job.afterDeparture);
    world_.assets().store()->releaseUnused();
    return true;
}

bool Streams::arrive(Job& job, Pace& pace) {
    const Arrival::Status status = job.arrival->advance(pace);
    const bool hasFailed = status == Arrival::Status::Failed;
    if (hasFailed || (job.arrival->isRead() && demand_.of(job.instance).level == Demand::Level::None)) {
        job.arrival.reset();
        job.departure.emplace(world_, job.instance, Departure::Members::NeverActive);
        job.afterDeparture = hasFailed ? State::Failed : State::Out;
        return false;
    }
    if (status == Arrival::Status::UnderWay || !pace.takeWholeFrame()) {
        return false;
    }

    setState(job.instance, State::In);
    world_.rerunStaleTransforms();
    for (const Entity member : topMembersOf(world_, job.instance)) {
        world_.release(member);
    }
    world_.deferredInstances().attachAdded(job.instance);
    return true;
}

void Streams::announce() {
    std::vector<std::pair<Entity, const EventType*>> due;
    for (std::size_t index = 0; index < records_.size(); ++index) {
        Record& record = records_.records()[index];
        const Entity instance = records_.owners()[index];
        const bool isIn = record.state == State::In;

        // Members that have gone get their onDestroy at the end of that frame, and others may have come
        // since.
        if (record.isAnnouncedIn && record.leftIn && *record.leftIn < world_.frame() &&
            world_.activeInHierarchy(instance)) {
            record = {record.state};
            due.emplace_back(instance, &streamedOut_);
        }
        if (isIn && !record.isAnnouncedIn && world_.activeInHierarchy(instance)) {
            record = {.state = State::In, .isAnnouncedIn = true};
            due.emplace_back(instance, &streamedIn_);
        }
    }

    for (const auto& [instance, event] : due) {
        world_.emit(instance, *event);
    }
}

float Streams::progressOf(Entity entity) const {
    const Record* record = records_.find(entity);
    if (record == nullptr || record->state == State::In ||
        world_.deferredInstances().find(entity) == nullptr) {
        return 1;
    }

    const auto job = std::ranges::find(jobs_, entity, &Job::instance);
    return job != jobs_.end() && job->arrival ? job->arrival->progress() : 0;
}

void Streams::onFilesChanged(const Names& /*paths*/) {
    for (Record& record : records_.records()) {
        if (record.state == State::Failed) {
            record.state = State::Out;
        }
    }
}

void Streams::advise(Diagnostics& out) const {
    for (const Entity entity : records_.owners()) {
        if (!world_.services().plays && world_.data(entity, stream_) != nullptr &&
            !world_.id(world_.firstChild(entity)).starts_with(memberId(world_.id(entity), {}))) {
            out.push_back({.severity = Severity::Warning,
                           .entity = world_.id(entity),
                           .entityName = world_.name(entity),
                           .path = {"policies"},
                           .message = "only the members of a prefab's instance can stream, and it has none",
                           .fix = "make a prefab of what is below it"});
        }
    }
}

void Streams::addGuides(Entity entity, std::vector<Guide>& out) {
    const auto* stream = static_cast<const Stream*>(world_.data(entity, stream_));
    if (stream == nullptr || stream->when != Stream::When::Near || !world_.enabled(entity, stream_)) {
        return;
    }

    const glm::vec3 origin = worldMatrixOf(world_, entity)[3];
    const auto addRing = [&](float radius, const Color& color) {
        addArcGuides(origin, {radius, 0, 0}, {0, 0, radius}, 1, color, out);
    };
    addRing(stream->distance, {{0.55f, 0.7f, 1, 1}});
    addRing(stream->distance + stream->margin, {{0.35f, 0.42f, 0.55f, 1}});
}

void Streams::setState(Entity instance, State state) {
    if (Record* record = records_.find(instance)) {
        record->state = state;
        if (state == State::Out && !record->leftIn) {
            record->leftIn = world_.frame();
        }
    }
}

} // namespace diorama
