#pragma once

#include "editor/model/document/play_session.h"
#include "editor/project/document_host.h"

#include "engine/spatial/transform.h"
#include <QAction>
#include <QElapsedTimer>

namespace diorama {

/// Play, pause, step and stop. While a game runs, the panels show its session in place of the document.
class PlayControls final : public QObject {
    Q_OBJECT

public:
    enum class Changes : bool { Discard, Offer };

    PlayControls(const Schema& schema, DocumentHost& host, QWidget& window);

    QList<QAction*> actions() const { return {play_, pause_, step_, stop_}; }
    /// Asks first.
    void clearStorage();

    bool isPlaying() const { return session_ != nullptr; }

    /// Refuses a scene that has errors.
    Result<void> play() { return isPlaying() ? Result<void>() : start({}); }

    /// The same, but after a replay or a test it pauses. Cancelling that is no failure.
    Result<void> start(PlayPlan plan);

    /// Puts a fresh game in the place of this one, and leads it to that frame.
    Result<void> resumeFrom(FrameNumber frame);

    void pause();

    /// Null unless it plays.
    PlaySession* session() const { return session_.get(); }

    /// Of the game that is playing or being led to a frame, if there is one.
    std::optional<FrameNumber> frame() const {
        return running_ ? std::optional(static_cast<FrameNumber>(running_->world().frame())) : std::nullopt;
    }
    const Schema& schema() const { return schema_; }
    /// Plays with a walker at that place: the level's own, or else one that lasts for this game.
    void playFrom(const Transform& place);

    /// False if the user would rather go on playing.
    bool stop(Changes changes);
    /// One frame of a sixtieth of a second.
    void step();
    /// While it is held, frames run only through `step`.
    void setHeld(bool held);

Q_SIGNALS:
    void starting();
    void refused();

    /// Before the game steps, stops or is replaced.
    void aboutToAdvance();
    void stepped();
    /// After starting or stopping.
    void toggled();
    void printed(const QString& text, const diorama::Diagnostic& place);
    void reported(const diorama::Diagnostic& diagnostic);

private:
    /// Null if the user has cancelled.
    Result<std::unique_ptr<PlaySession>> makeSession(PlayPlan plan);
    bool followPlan(PlaySession& session, std::size_t frames);
    void adopt(std::unique_ptr<PlaySession> session, const EntitySource& before);

    void runFrame();
    void stepBy(double seconds);
    void updateActions();

    const Schema& schema_;
    DocumentHost& host_;
    QWidget& window_;
    std::unique_ptr<PlaySession> session_;
    QPointer<PlaySession> running_;

    QAction* play_;
    QAction* pause_;
    QAction* step_;
    QAction* stop_;

    QTimer ticker_;
    QElapsedTimer clock_;
    bool held_ = false;
};

} // namespace diorama
