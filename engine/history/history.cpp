#include "engine/history/history.h"

namespace diorama {

namespace {

constexpr std::size_t kMostRecentCauses = 8;
constexpr std::size_t kLongestNote = 200;
constexpr std::size_t kBytesOfNote = kLongestNote + 100;

} // namespace

History::History(World& world, std::size_t cap) : world_(world), cap_(cap) {
    world.setWriteObserver(this);
    world.observeTree(*this);
    world.post().overhear(std::bind_front(&History::onPublished, this));
}

History::~History() {
    world_.setWriteObserver(nullptr);
    world_.post().overhear({});
}

const EntityLog* History::logOf(std::string_view id, FrameNumber frame) const {
    const EntityLog* found = nullptr;
    for (auto [each, end] = logs_.equal_range(id); each != end && each->second.created <= frame; ++each) {
        found = &each->second;
    }
    return found;
}

EntityLog& History::logFor(Entity entity) {
    byIndex_.resize(std::max<std::size_t>(byIndex_.size(), entity.index + 1));
    EntityLog*& log = byIndex_[entity.index];
    if (log == nullptr) {
        log = &logs_.emplace(world_.id(entity), EntityLog{.entity = entity, .id = world_.id(entity)})->second;
        bytes_ += sizeof(EntityLog);
    }
    return *log;
}

PartLog& History::partFor(EntityLog& log, ComponentId component) {
    if (PartLog* known = log.part(component)) {
        return *known;
    }
    PartLog& part = *log.parts.emplace_back(std::make_unique<PartLog>(world_, log.entity, component));
    bytes_ += sizeof(PartLog) + part.series.size() * sizeof(Series);

    // An init transform replaces a plugin's derived data without a word, so that is compared in each frame.
    for (const ComponentId other : world_.recipe(log.entity).components) {
        if (const ComponentType& type = world_.schema().components[other];
            type.derived && hasHistory(type) && world_.data(log.entity, other) != nullptr) {
            setRunning(partFor(log, other));
        }
    }
    return part;
}

const SharedCause& History::causeFor(EntityLog& log) {
    const Doer doer = world_.doer();
    std::vector<SharedCause>& recent = log.recentCauses;
    for (const SharedCause& cause : recent) {
        if (cause->isThatOf(doer)) {
            return cause;
        }
    }

    if (recent.size() == kMostRecentCauses) {
        recent.erase(recent.begin());
    }
    bytes_ += sizeof(Cause);
    return recent.emplace_back(std::make_shared<const Cause>(doer, world_));
}

void History::expectWrite(EntityLog& log, PartLog& part) {
    const SharedCause& cause = causeFor(log);
    if (part.isPending ? part.cause != cause : part.runner != nullptr) {
        bytes_ += part.compare(world_, open_, part.isPending ? part.cause : part.runner, !part.isPending);
    }

    if (part.cause != cause) {
        part.cause = cause;
    }
    if (!std::exchange(part.isPending, true)) {
        pending_.push_back(&part);
    }
}

void History::setRunning(PartLog& part) {
    if (!part.runner) {
        // Later changes come from its own system, so they are not blamed on whoever started it.
        part.runner = std::make_shared<const Cause>(Doer{Doer::Kind::Itself}, world_);
        running_.push_back(&part);
    }
}

void History::beforeWrite(Entity entity, ComponentId component) {
    if (world_.data(entity, component) != nullptr && hasHistory(world_.schema().components[component])) {
        EntityLog& log = logFor(entity);
        expectWrite(log, partFor(log, component));
    }
}

void History::beforeWrite(Entity entity) {
    EntityLog& log = logFor(entity);
    expectWrite(log, partFor(log, PartLog::kEntityItself));
    movingFrom_ = placeOf(entity);
}

void History::beforeStrip(Entity entity) {
    // What an entity had within its first frame is never shown.
    const EntityLog* known = entity.index < byIndex_.size() ? byIndex_[entity.index] : nullptr;
    const bool isNew = known != nullptr ? known->created == open_ && known->parts.empty() : open_ == 0;
    if (isNew || !world_.exists(entity)) {
        return;
    }

    beforeWrite(entity);
    for (const ComponentId component : world_.recipe(entity).components) {
        beforeWrite(entity, component);
    }

    // One that it had before may come back.
    EntityLog& log = logFor(entity);
    for (const std::unique_ptr<PartLog>& part : log.parts) {
        expectWrite(log, *part);
    }
}

void History::onUnobserved(Entity entity, ComponentId component) {
    setRunning(partFor(logFor(entity), component));
}

void History::onReported(const Diagnostic& diagnostic) {
    if (diagnostic.severity == Severity::Error && !errors_.contains(open_)) {
        addNote(errors_, diagnostic.placedExplanation());
    }
}

void History::onPublished(const Message& message) {
    // A topic that comes in every frame would hide all others, so only the start of that is noted.
    const auto* text = message.part<std::string>(0);
    const std::string_view topic = text != nullptr ? std::string_view(*text).substr(0, kLongestNote) : "";
    if (const auto known = lastTopics_.find(topic); known != lastTopics_.end()) {
        known->second = open_;
    } else {
        addNote(messages_, lastTopics_.emplace(topic, open_).first->first);
    }
}

void History::addNote(Notes& notes, const std::string& text) {
    if (notes.empty() || notes.rbegin()->first != open_) {
        notes.emplace(open_, text.substr(0, kLongestNote));
        bytes_ += kBytesOfNote;
    }
}

History::Move::Place History::placeOf(Entity entity) const {
    return {world_.id(world_.parent(entity)), world_.id(world_.nextSibling(entity))};
}

void History::addMove(Move move) {
    // Nobody can go back beyond the end of loading.
    if (open_ > 0) {
        moves_.push_back(std::move(move));
        bytes_ += sizeof(Move);
    }
}

void History::onCreated(Entity entity) {
    if (open_ > 0) {
        EntityLog& log = logFor(entity);
        log.created = open_;
        log.creator = causeFor(log);
        addMove({open_, log.id, std::nullopt, placeOf(entity)});
    }
}

void History::onReparented(Entity entity) {
    addMove({open_, world_.id(entity), movingFrom_, placeOf(entity)});
}

void History::onDestroyed(Entity entity) {
    EntityLog& log = logFor(entity);
    log.destroyed = open_;
    log.destroyer = causeFor(log);
    byIndex_[entity.index] = nullptr;
    addMove({open_, log.id, placeOf(entity), std::nullopt});
}

void History::catchUp() {
    for (PartLog* part : pending_) {
        bytes_ += part->compare(world_, open_, part->cause);
        part->isPending = false;
    }
    pending_.clear();
}

void History::onFrameEnded() {
    catchUp();
    std::erase_if(running_, [&](const PartLog* part) { return !world_.exists(part->entity); });
    for (PartLog* part : running_) {
        bytes_ += part->compare(world_, open_, part->runner, true);
    }
    keepStates();
    std::erase_if(lastTopics_, [&](const auto& topic) { return topic.second < open_; });

    ++open_;
    if (bytes_ > cap_) {
        dropOldFrames();
    }
}

void History::keepStates() {
    for (std::size_t system = 0; system < world_.systems().size(); ++system) {
        world_.systems()[system]->keepStates(states_);
        for (auto& [entity, state] : states_) {
            bytes_ += sizeof(EntityLog::State) + state.bytes;
            logFor(entity).states[system].push_back({open_, std::move(state)});
        }
        states_.clear();
    }
}

void History::dropOldFrames() {
    // An eighth at a time, so that this walk over everything is rare.
    while (bytes_ > cap_ - cap_ / 16 && first_ < lastFrame()) {
        first_ += std::max<FrameNumber>((lastFrame() - first_) / 8, 1);
        while (!moves_.empty() && moves_.front().frame <= first_) {
            moves_.pop_front();
        }
        for (Notes* notes : {&errors_, &messages_}) {
            notes->erase(notes->begin(), notes->lower_bound(first_));
        }
        std::erase_if(logs_, [&](const auto& log) { return log.second.destroyed <= first_; });

        bytes_ = moves_.size() * sizeof(Move) + (errors_.size() + messages_.size()) * kBytesOfNote;
        for (auto& [id, log] : logs_) {
            log.forgetBefore(first_);
            bytes_ += log.bytes();
        }
    }
}

} // namespace diorama
