#pragma once

#include "engine/history/entity_log.h"

namespace diorama {

/// Keeps what changes in a World, and why. What has never changed costs nothing, since the World still has
/// it.
class History final : private WriteObserver, private TreeObserver {
public:
    static constexpr std::size_t kUsualCap = std::size_t{1} << 30;

    /// An entity has come, moved or gone.
    struct Move {
        struct Place {
            std::string parent;
            std::string before;
        };

        FrameNumber frame = 0;
        std::string id;
        std::optional<Place> from;
        std::optional<Place> to;
    };

    /// The first of its kind in each frame.
    using Notes = std::map<FrameNumber, std::string>;

    /// The World must be empty still. Beyond `cap` bytes, the oldest frames are dropped.
    explicit History(World& world, std::size_t cap = kUsualCap);
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() override;

    /// Ends frame 0. What is changed between two frames belongs to the later one.
    void endLoading() { onFrameEnded(); }

    /// Takes in what has been changed since the last frame.
    void catchUp();

    const World& world() const { return world_; }
    FrameNumber firstFrame() const { return first_; }
    FrameNumber lastFrame() const { return open_ - 1; }
    std::size_t bytes() const { return bytes_; }

    /// By id, which an entity may get again after another has had it.
    const std::multimap<std::string, EntityLog, std::less<>>& logs() const { return logs_; }

    /// That of the entity which had the id in that frame, or else last before it. Null if it has none.
    const EntityLog* logOf(std::string_view id, FrameNumber frame) const;

    const std::deque<Move>& moves() const { return moves_; }
    const Notes& errors() const { return errors_; }
    const Notes& messages() const { return messages_; }

private:
    void beforeWrite(Entity entity, ComponentId component) override;
    void beforeWrite(Entity entity) override;
    void beforeStrip(Entity entity) override;
    void onUnobserved(Entity entity, ComponentId component) override;
    void onReported(const Diagnostic& diagnostic) override;
    void onFrameEnded() override;

    void onCreated(Entity entity) override;
    void onReparented(Entity entity) override;
    void onDestroyed(Entity entity) override;

    EntityLog& logFor(Entity entity);
    PartLog& partFor(EntityLog& log, ComponentId component);
    const SharedCause& causeFor(EntityLog& log);
    void expectWrite(EntityLog& log, PartLog& part);
    void setRunning(PartLog& part);
    Move::Place placeOf(Entity entity) const;
    void addMove(Move move);
    void onPublished(const Message& message);
    void addNote(Notes& notes, const std::string& text);
    void keepStates();
    void dropOldFrames();

    World& world_;
    std::size_t cap_;
    std::size_t bytes_ = 0;
    FrameNumber first_ = 0;
    /// The frame that changes belong to now.
    FrameNumber open_ = 0;

    std::multimap<std::string, EntityLog, std::less<>> logs_;
    /// By the index of each entity that exists.
    std::vector<EntityLog*> byIndex_;
    std::vector<PartLog*> pending_;
    std::vector<PartLog*> running_;

    std::deque<Move> moves_;
    Move::Place movingFrom_;
    Notes errors_;
    Notes messages_;
    /// With the last frame that had each, for those of this frame and the one before.
    std::map<std::string, FrameNumber, std::less<>> lastTopics_;
    KeptStates states_;
};

} // namespace diorama
