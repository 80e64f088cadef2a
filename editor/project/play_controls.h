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
    Result<void> play();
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
    /// After starting or stopping.
    void toggled();
    void printed(const QString& text, const diorama::Diagnostic& place);
    void reported(const diorama::Diagnostic& diagnostic);

private:
    void runFrame();
    void stepBy(double seconds);
    void updateActions();

    const Schema& schema_;
    DocumentHost& host_;
    QWidget& window_;
    std::unique_ptr<PlaySession> session_;

    QAction* play_;
    QAction* pause_;
    QAction* step_;
    QAction* stop_;

    QTimer ticker_;
    QElapsedTimer clock_;
    bool held_ = false;
};

} // namespace diorama
