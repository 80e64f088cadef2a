#include "editor/project/play_controls.h"

#include "editor/model/text.h"
#include "editor/project/keep_changes.h"
#include "editor/widgets/actions.h"
#include "engine/world/frame_steps.h"

#include "editor/commands/players.h"
#include "editor/project/import/waiting.h"
#include "engine/sound/sounds.h"
#include "engine/ui/input.h"
#include "serialization/storage_file.h"
#include <QApplication>
#include <QDeadlineTimer>
#include <QMessageBox>
#include <QPushButton>
#include <algorithm>

namespace diorama {

PlayControls::PlayControls(const Schema& schema, DocumentHost& host, QWidget& window)
    : schema_(schema), host_(host), window_(window) {
    play_ = makeAction(window, "play", tr("&Play"), {Qt::Key_F5, Qt::CTRL | Qt::Key_P}, [this] {
        if (isPlaying()) {
            stop(Changes::Offer);
        } else if (const Result<void> started = play(); !started) {
            Q_EMIT host_.source().notice(toQt(started.error()));
            Q_EMIT refused();
        }
        updateActions();
    });
    pause_ = makeAction(window, "pause", tr("P&ause"), {Qt::Key_F7, Qt::CTRL | Qt::SHIFT | Qt::Key_P},
                        [this] { updateActions(); });
    step_ = makeAction(window, "step", tr("Step One &Frame"), {Qt::Key_F10, Qt::CTRL | Qt::ALT | Qt::Key_P},
                       [this] {
                           pause_->setChecked(true);
                           updateActions();
                           step();
                       });
    stop_ = makeAction(window, "stop", tr("&Stop"), {Qt::Key_F8, Qt::SHIFT | Qt::Key_F5},
                       [this] { stop(Changes::Offer); });

    play_->setCheckable(true);
    pause_->setCheckable(true);
    ticker_.setTimerType(Qt::PreciseTimer);
    ticker_.setInterval(16);

    connect(&ticker_, &QTimer::timeout, this, &PlayControls::runFrame);
    host.setLeaveGuard([this] { return stop(Changes::Offer); });
    updateActions();
}

Result<std::unique_ptr<PlaySession>> PlayControls::makeSession(PlayPlan plan) {
    const std::size_t frames = plan.replay ? plan.replay->lastFrame() : 0;
    const bool hasPlan = plan.replay || plan.test;
    std::unique_ptr<PlaySession> session;
    running_ = nullptr;
    Document& document = host_.document();
    document.preview({});
    Diagnostics diagnostics = document.problems(1);
    if (!hasErrors(diagnostics)) {
        Q_EMIT starting();
        session = PlaySession::start(
            schema_, document.project(), document.scene(), document.world(),
            {.print = [this](std::string_view text,
                             const Diagnostic& place) { Q_EMIT printed(toQt(text), place); },
             .report = [this](const Diagnostic& diagnostic) { Q_EMIT reported(diagnostic); },
             .sound = SoundOutput::Speakers,
             .isRealTime = true},
            diagnostics, std::move(plan));
    }
    running_ = session_.get();
    if (!session) {
        return failure(
            "{}",
            tr("The scene has errors, so it cannot play: %1")
                .arg(toQt(std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity)->text()))
                .toStdString());
    }

    connect(&document, &Document::projectReloaded, session.get(), [this] {
        Q_EMIT host_.source().notice(
            tr("The project's settings or plugins have changed. Stop and play again to use them."));
    });
    return !hasPlan || followPlan(*session, frames) ? std::move(session) : nullptr;
}

bool PlayControls::followPlan(PlaySession& session, std::size_t frames) {
    constexpr int kMillisecondsBetweenLooks = 50;

    auto* sounds = session.world().system<Sounds>();
    if (sounds != nullptr) {
        sounds->setMuted(true);
    }

    running_ = &session;
    const bool isDone = waitWithProgress(tr("Playing up to that frame…"), [&](WaitProgress& progress) {
        for (const QDeadlineTimer look(kMillisecondsBetweenLooks); !look.hasExpired();) {
            if (!session.followPlan()) {
                return true;
            }
        }
        progress = {static_cast<int>(session.world().frame()), static_cast<int>(frames)};
        return false;
    });
    running_ = session_.get();

    // The keys that were down then are not down now.
    if (auto* input = session.world().system<Input>()) {
        input->releaseAll();
    }
    if (sounds != nullptr) {
        sounds->setMuted(false);
    }
    return isDone;
}

void PlayControls::adopt(std::unique_ptr<PlaySession> session, const EntitySource& before) {
    session->select(before.selection());
    session->setMarks(before.marks());
    host_.show(*session);
    session_ = std::move(session);
    running_ = session_.get();
    updateActions();
    Q_EMIT toggled();

    if (const std::optional<std::string>& departure = session_->tape().departure()) {
        Q_EMIT host_.source().notice(tr("Note that %1.").arg(toQt(*departure)));
    }
}

Result<void> PlayControls::start(PlayPlan plan) {
    const bool pauses = plan.replay || plan.test;
    return makeSession(std::move(plan)).map([&](std::unique_ptr<PlaySession> session) {
        if (session) {
            pause_->setChecked(pauses);
            adopt(std::move(session), host_.document());
        }
    });
}

Result<void> PlayControls::resumeFrom(FrameNumber frame) {
    pause();
    Q_EMIT aboutToAdvance();
    return makeSession(session_->tape().planFor(frame)).map([&](std::unique_ptr<PlaySession> session) {
        if (session) {
            const QStringList refused = session->takeOver(*session_, frame);
            pause_->setChecked(false);
            adopt(std::move(session), *session_);
            if (!refused.isEmpty()) {
                Q_EMIT reported({.severity = Severity::Warning,
                                 .message = tr("What these changes are about does not exist in this frame, "
                                               "so they were not made again: %1")
                                                .arg(refused.join(", "))
                                                .toStdString()});
            }
        }
    });
}

void PlayControls::pause() {
    pause_->setChecked(isPlaying());
    updateActions();
}

void PlayControls::playFrom(const Transform& place) {
    const World& edited = host_.document().world();
    if (std::ranges::count(edited.recipes().allowedPolicies(), "walker", &Policy::name) == 0) {
        Q_EMIT host_.source().notice(tr("Add 'walker' to the policies in Project Settings first."));
        return;
    }
    if (!stop(Changes::Offer)) {
        return;
    }

    play_->trigger();
    if (isPlaying()) {
        const PlayStart start = startAt(session_->world(), place, [this] { return session_->newId(); });
        session_->setUp(start.edits);
        if (start.madeMeshesSolid) {
            Q_EMIT host_.source().notice(
                tr("The ground here has no collider, so all meshes are solid until you stop."));
        }
    }
}

bool PlayControls::stop(Changes changes) {
    if (!isPlaying()) {
        return true;
    }

    Q_EMIT aboutToAdvance();
    Document& document = host_.document();
    std::optional<Change> kept =
        changes == Changes::Offer
            ? askWhatToKeep(window_, session_->allChangesMade(), document.scene(), document.world())
            : Change();
    if (!kept) {
        return false;
    }

    host_.show(document);
    session_.reset();
    pause_->setChecked(false);
    updateActions();
    Q_EMIT toggled();

    document.submit(std::move(*kept));
    document.rescanFiles();
    return true;
}

void PlayControls::step() {
    if (isPlaying()) {
        stepBy(kUsualStep);
        updateActions();
    }
}

void PlayControls::setHeld(bool held) {
    held_ = held;
    updateActions();
}

void PlayControls::runFrame() {
    const double seconds = static_cast<double>(clock_.nsecsElapsed()) / 1e9;
    clock_.start();

    // A frame can end the very widget that is waiting for a dialog.
    if (QApplication::activeModalWidget() == nullptr) {
        stepBy(std::min(seconds, kLongestStep));
    }
}

void PlayControls::stepBy(double seconds) {
    Q_EMIT aboutToAdvance();
    const bool hadQuit = session_->world().quitStatus().has_value();
    session_->step(seconds);
    Q_EMIT stepped();

    // Later, since whoever has asked for the step may still be using the game.
    if (const std::optional<int> status = session_->world().quitStatus(); status && !hadQuit) {
        QTimer::singleShot(0, this, [this, status, quitting = QPointer(session_.get())] {
            if (quitting && stop(Changes::Offer)) {
                Q_EMIT host_.source().notice(tr("The game has quit, with the status %1.").arg(*status));
            }
        });
    }
}

void PlayControls::clearStorage() {
    const Result<fs::path> file = storageFileOf(host_.document().project());
    std::error_code error;
    if (isPlaying() || !file || !fs::exists(*file, error)) {
        Q_EMIT host_.source().notice(isPlaying() ? tr("Stop the game first.")
                                                 : tr("This game has stored nothing."));
        return;
    }

    QMessageBox question(
        QMessageBox::Question, tr("Clear Storage"),
        tr("Delete all that this game has stored for you, such as its scores? That cannot be undone."),
        QMessageBox::Cancel, &window_);
    const QPushButton* clear = question.addButton(tr("&Clear"), QMessageBox::DestructiveRole);
    question.exec();
    if (question.clickedButton() == clear) {
        Q_EMIT host_.source().notice(fs::remove(*file, error) ? tr("The storage is empty.")
                                                              : toQt(error.message()));
    }
}

void PlayControls::updateActions() {
    play_->setChecked(isPlaying());
    for (QAction* action : {pause_, step_, stop_}) {
        action->setEnabled(isPlaying());
    }

    if (isPlaying() && !pause_->isChecked() && !held_) {
        clock_.start();
        ticker_.start();
    } else {
        ticker_.stop();
        if (auto* sounds = isPlaying() ? session_->world().system<Sounds>() : nullptr) {
            sounds->hold();
        }
    }
}

} // namespace diorama
