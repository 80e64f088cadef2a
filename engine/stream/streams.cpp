#include "engine/stream/streams.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "engine/render/cameras.h"
#include "engine/world/deferred_instances.h"

namespace diorama {

namespace {

/// More would only hold memory, and keep a nearer one waiting.
constexpr std::size_t kMostArrivals = 4;

} // namespace

Streams::Streams(World& world)
    : world_(world), placements_(*world.system<Placements>()), stream_(world.schema().idOf<Stream>()),
      streamedIn_(*world.schema().events.find(world.schema().events.builtinName("onStreamedIn"))),
      streamedOut_(*world.schema().events.find(world.schema().events.builtinName("onStreamedOut"))),
      relay_(world, stream_, {.added = [this](Entity entity) { follow(entity); }}) {
    world.observeTree(*this);
}

void Streams::follow(Entity entity) {
    if (!states_.contains(entity)) {
        states_.put(entity, State::New);
    }
}

void Streams::step() {
    // A scene begins with all that is near, or its player would fall through the floor.
    const bool isFirst = std::exchange(isSceneNew_, false);
    if (!world_.services().plays || (states_.size() == 0 && jobs_.empty())) {
        return;
    }

    Pace pace(world_, isFirst ? Pace::Limit::None : Pace::Limit::OneFrame);
    plan();
    work(pace);
    while (isFirst && (plan() || !jobs_.empty())) {
        work(pace);
    }
}

float Streams::progressOf(Entity entity) const {
    const State* state = states_.find(entity);
    if (state == nullptr || *state == State::In || world_.deferredInstances().find(entity) == nullptr) {
        return 1;
    }

    const auto job = std::ranges::find(jobs_, entity, &Job::instance);
    return job != jobs_.end() && job->arrival ? job->arrival->progress() : 0;
}

void Streams::onFilesChanged(const Names& /*paths*/) {
    std::ranges::replace(states_.records(), State::Failed, State::Out);
}

void Streams::advise(Diagnostics& out) const {
    for (const Entity entity : states_.owners()) {
        if (!world_.services().plays && world_.data(entity, stream_) != nullptr && !firstMemberOf(entity)) {
            out.push_back({.severity = Severity::Warning,
                           .entity = world_.id(entity),
                           .entityName = world_.name(entity),
                           .path = {"policies"},
                           .message = "only the members of a prefab's instance can stream, and it has none",
                           .fix = "make a prefab of what is below it"});
        }
    }
}

bool Streams::plan() {
    eyes_.clear();
    if (const auto* cameras = world_.system<Cameras>()) {
        for (const Entity camera : cameras->liveCameras()) {
            eyes_.emplace_back(worldMatrixOf(world_, camera)[3]);
        }
    }

    const std::size_t known = jobs_.size();
    std::vector<std::pair<float, Entity>> wanted;
    for (std::size_t index = 0; index < states_.size(); ++index) {
        const Entity instance = states_.owners()[index];
        State& state = states_.records()[index];
        if (state == State::New) {
            state = firstMemberOf(instance) ? State::In : State::Out;
        }

        if (state == State::Out && isWanted(instance, state) &&
            world_.deferredInstances().find(instance) != nullptr) {
            wanted.emplace_back(distanceTo(instance), instance);
        } else if (state == State::In && !isWanted(instance, state) &&
                   world_.deferredInstances().find(instance) != nullptr) {
            // In front, so that memory is freed before more is taken.
            state = State::Leaving;
            jobs_.push_front({.instance = instance, .haveRun = true});
        }
    }

    std::ranges::sort(wanted);
    for (const auto& [distance, instance] : wanted) {
        if (jobs_.size() < kMostArrivals) {
            setState(instance, State::Arriving);
            jobs_.push_back({instance, std::make_unique<Arrival>(
                                           world_, instance, *world_.deferredInstances().find(instance))});
        }
    }
    return jobs_.size() > known;
}

bool Streams::isWanted(Entity instance, State state) const {
    if (!world_.enabled(instance, stream_)) {
        return true;
    }

    const auto& stream = *static_cast<const Stream*>(world_.data(instance, stream_));
    if (stream.when != Stream::When::Near) {
        return stream.when == Stream::When::Always;
    }

    // Between two cameras of a cutscene, what is there stays.
    if (eyes_.empty()) {
        return state != State::Out;
    }
    return distanceTo(instance) <= stream.distance + (state == State::Out ? 0 : stream.margin);
}

float Streams::distanceTo(Entity instance) const {
    const glm::vec3 origin = placements_.worldMatrix(instance)[3];
    float nearest = std::numeric_limits<float>::max();
    for (const glm::vec3& eye : eyes_) {
        nearest = std::min(nearest, glm::distance(eye, origin));
    }
    return nearest;
}

void Streams::work(Pace& pace) {
    for (auto job = jobs_.begin(); job != jobs_.end() && !pace.isSpent();) {
        const bool isOver =
            !world_.valid(job->instance) || (job->arrival ? arrive(*job, pace) : leave(*job, pace));
        job = isOver ? jobs_.erase(job) : std::next(job);
    }
}

bool Streams::arrive(Job& job, Pace& pace) {
    const Arrival::Status status = job.arrival->advance(pace);
    job.hasFailed = status == Arrival::Status::Failed;
    if (job.hasFailed || (job.arrival->isRead() && !isWanted(job.instance, State::Arriving))) {
        job.arrival.reset();
        setState(job.instance, State::Leaving);
        return false;
    }
    if (status == Arrival::Status::UnderWay || !pace.allowsLongStep()) {
        return false;
    }

    setState(job.instance, State::In);
    world_.rerunStaleTransforms();
    for (const Entity member : topMembersOf(job.instance)) {
        world_.release(member);
    }
    world_.deferredInstances().attachAdded(job.instance);
    world_.emit(job.instance, streamedIn_);
    return true;
}

bool Streams::leave(Job& job, Pace& pace) {
    if (job.haveRun && !job.isHeld) {
        if (!pace.allowsLongStep()) {
            return false;
        }

        job.isHeld = true;
        world_.deferredInstances().detachAdded(job.instance);
        for (const Entity member : topMembersOf(job.instance)) {
            world_.hold(member);
        }
    }

    while (pace.allowsBatch()) {
        for (int step = 0; step < Pace::kBatch; ++step) {
            if (!removeOneMember(job)) {
                setState(job.instance, job.hasFailed ? State::Failed : State::Out);
                world_.assets().store()->releaseUnused();
                if (job.haveRun) {
                    world_.emit(job.instance, streamedOut_);
                }
                return true;
            }
        }
    }
    return false;
}

bool Streams::removeOneMember(Job& job) {
    Entity leaf =
        world_.valid(job.cursor) && job.cursor != job.instance && !world_.activeInHierarchy(job.cursor)
            ? job.cursor
            : firstMemberOf(job.instance);
    if (!leaf) {
        return false;
    }

    while (const Entity child = world_.firstChild(leaf)) {
        leaf = child;
    }
    job.cursor = world_.parent(leaf);
    if (job.haveRun) {
        world_.destroy(leaf);
    } else {
        world_.discard(leaf);
    }
    return true;
}

bool Streams::isMemberOf(Entity entity, Entity instance) const {
    const std::string& id = world_.id(entity);
    return id.starts_with(world_.id(instance)) && id[world_.id(instance).size()] == '/';
}

Entity Streams::firstMemberOf(Entity instance) const {
    Entity child = world_.firstChild(instance);
    while (child && !isMemberOf(child, instance)) {
        child = world_.nextSibling(child);
    }
    return child;
}

std::vector<Entity> Streams::topMembersOf(Entity instance) const {
    std::vector<Entity> members;
    for (Entity child = world_.firstChild(instance); child; child = world_.nextSibling(child)) {
        if (isMemberOf(child, instance)) {
            members.push_back(child);
        }
    }
    return members;
}

void Streams::setState(Entity instance, State state) {
    if (State* known = states_.find(instance)) {
        *known = state;
    }
}

} // namespace diorama
