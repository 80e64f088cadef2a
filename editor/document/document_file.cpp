// How a Document keeps up with its file, and keeps its journal.
#include "editor/document/document.h"
#include "engine/scene/merge.h"
#include "serialization/scene_writer.h"

namespace diorama {

std::optional<SceneFile> Document::readWith(SourceMap text, Names ids, Diagnostics& diagnostics) {
    return readScene(std::move(text), world().schema(), diagnostics,
                     repeatingIds(std::move(ids), [this] { return newId(); }));
}

Result<void> Document::become(const Scene& wanted, const QString& label) {
    return submit({.label = label, .edits = editsBetween(scene_, wanted), .isChecked = false});
}

void Document::takeChangesFromDisk() {
    if (std::error_code error; !fs::exists(file_, error)) {
        // The tab may now hold the last copy, so closing it has to ask.
        history().resetClean();
        Q_EMIT notice(tr("Another program has removed %1. Save it to keep it.").arg(title()));
        return;
    }
    if (!changedOnDisk()) {
        return;
    }

    Diagnostics reading;
    std::optional<SourceMap> text = readSource(file_, reading);
    std::optional<SceneFile> disk =
        text ? readWith(std::move(*text), madeUpIds(source_), reading) : std::nullopt;

    // Only a merge needs the old text read again.
    const bool wasClean = !isModified();
    Diagnostics known;
    const std::optional<SceneFile> base =
        wasClean ? std::nullopt : readWith(source_, madeUpIds(source_), known);

    // No edit reaches what is not an entity. Since the file still counts as changed, saving will ask.
    if (!disk || (!wasClean && !base) || disk->scene.extras().strays != scene_.extras().strays) {
        Q_EMIT notice(tr("Another program has changed %1, and it cannot be read now. %2")
                          .arg(title(), reading.empty() ? QString() : toQt(reading.front().text())));
        return;
    }

    preview({});

    // Merging from the same start again is what lets a visit to another branch leave no trace.
    std::optional<Unmerged> start =
        wasClean || unmerged_ ? std::move(unmerged_) : Unmerged{base->scene, scene_};
    if (!become(start ? mergeScenes(start->base, start->ours, disk->scene) : disk->scene,
                tr("Take Changes from Disk"))) {
        return;
    }
    unmerged_ = std::move(start);
    isRespelt_ = disk->isRespelt;

    source_ = std::move(disk->source);
    readingProblems_ = std::move(reading);
    !unmerged_ || editsBetween(disk->scene, scene_).empty() ? history().setClean() : history().resetClean();
    startJournal();
    Q_EMIT notice((wasClean ? tr("Reloaded %1, which another program has changed.")
                            : tr("Merged another program's changes to %1 with yours."))
                      .arg(title()));
}

Result<void> Document::recover(const Replay& replay) {
    Diagnostics known;
    const std::optional<SceneFile> disk =
        file_.empty() ? std::nullopt : readWith({"", std::string(source_.text())}, replay.head.ids, known);
    return become(disk ? mergeScenes(replay.before, replay.after, disk->scene) : replay.after,
                  tr("Recover Unsaved Work"));
}

void Document::startJournal() {
    Diagnostics known;
    const std::optional<SceneFile> saved = !file_.empty() && (isModified() || isRespelt_)
                                               ? readWith(source_, madeUpIds(source_), known)
                                               : std::nullopt;

    // It is replayed without the project's plugins, so it must not need their spelling.
    const std::string clean = file_.empty() || (saved && isRespelt_)
                                  ? writeScene(saved ? saved->scene : scene_, world().schema())
                                  : "";
    auto fresh = std::make_unique<Journal>(JournalHead{file_, project_.root, madeUpIds(source_)},
                                           clean.empty() ? source_.text() : clean);

    // The old one goes only once the new one has all that is unsaved.
    if (saved) {
        fresh->append(editsBetween(saved->scene, scene_));
    }
    journal_ = std::move(fresh);
}

void Document::record(const Edits& edits) {
    unmerged_.reset();
    if (journal_ && !journal_->append(edits)) {
        journal_.reset();
        Q_EMIT notice(tr("The recovery journal cannot be written, so a crash would lose what is not saved."));
    }
}

} // namespace diorama
