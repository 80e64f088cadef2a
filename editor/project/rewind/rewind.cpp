#include "editor/project/rewind/rewind.h"

#include "editor/model/text.h"

namespace diorama {

Rewind::Rewind(DocumentHost& host, PlayControls& play) : host_(host), play_(play) {
    connect(&play, &PlayControls::aboutToAdvance, this, &Rewind::forgetPast);
    connect(&play, &PlayControls::stepped, this, &Rewind::checkWatches);
    connect(&play, &PlayControls::stepped, this, &Rewind::moved);
    connect(&play, &PlayControls::toggled, this, [this] {
        if (!play_.isPlaying()) {
            watches_.clear();
        }
        Q_EMIT moved();
    });

    // Later, since the widget that asks may be replaced.
    connect(&host.source(), &CurrentSource::frameWanted, this, &Rewind::show, Qt::QueuedConnection);
    connect(&host.source(), &CurrentSource::pauseWanted, this, &Rewind::watch);
}

const History* Rewind::history() const {
    return play_.isPlaying() ? &play_.session()->tape().history() : nullptr;
}

FrameNumber Rewind::frame() const {
    if (isInPast()) {
        return past_->frame();
    }
    return history() != nullptr ? history()->lastFrame() : 0;
}

void Rewind::show(FrameNumber frame) {
    if (history() == nullptr) {
        Q_EMIT host_.source().notice(tr("That game has stopped, so its frames are gone."));
        return;
    }

    play_.pause();
    if (frame < history()->firstFrame()) {
        Q_EMIT host_.source().notice(
            tr("The frames before %1 have been dropped to save memory.").arg(history()->firstFrame()));
        frame = history()->firstFrame();
    }
    if (frame >= history()->lastFrame()) {
        backToNow();
        return;
    }

    if (!past_) {
        past_ = std::make_unique<PastSource>(play_.schema(), host_.document().project(),
                                             play_.session()->tape().history());
        connect(play_.session(), &EntitySource::edited, past_.get(), [this] { forgetPast(); });
    }
    past_->showFrame(frame);
    if (!isInPast()) {
        switchTo(*past_);
    }
    Q_EMIT moved();
}

void Rewind::switchTo(UndoableSource& source) {
    source.select(host_.source()->selection());
    source.setMarks(host_.source()->marks());
    host_.show(source);
}

void Rewind::backToNow() {
    if (isInPast()) {
        switchTo(*play_.session());
        Q_EMIT moved();
    }
}

void Rewind::forgetPast() {
    backToNow();
    past_.reset();
}

void Rewind::resumeFromHere() {
    const QPointer<PlaySession> before = play_.session();
    const FrameNumber wanted = frame();
    const Result<void> resumed = before ? play_.resumeFrom(wanted) : Result<void>();

    // It has failed or was cancelled, and the user may want to try again.
    if (before) {
        show(wanted);
    }
    resumed.or_else([this](const std::string& cause) { Q_EMIT host_.source().notice(toQt(cause)); });
}

void Rewind::watch(const std::string& id, const Path& path) {
    watches_.push_back({id, path});
    Q_EMIT host_.source().notice(tr("The game will pause when %1 next changes.").arg(toQt(pathText(path))));
}

void Rewind::checkWatches() {
    std::erase_if(watches_, [&](const Watch& watch) {
        const std::vector<FieldChange> changes =
            Inquiry(*history(), frame()).changesOf(watch.id, watch.path, 1, frame());
        if (changes.empty() || changes.front().cause->kind == Doer::Kind::Hand) {
            return false;
        }

        const World& world = history()->world();
        play_.pause();
        play_.session()->select({watch.id});
        Q_EMIT host_.source().notice(
            tr("Paused: %1 of '%2' was set to %3 %4.")
                .arg(toQt(pathText(watch.path)), toQt(world.label(world.find(watch.id))),
                     toQt(shortText(changes.front().value)), toQt(changes.front().text())));
        return true;
    });
}

} // namespace diorama
