// How a Document keeps up with its file, and keeps its journal.
#include "editor/document/document.h"
#include "engine/scene/merge.h"
#include "serialization/json/conflict_markers.h"
#include "serialization/scene_writer.h"

#include <QScopedValueRollback>

namespace diorama {

std::optional<SceneFile> Document::readWith(SourceMap text, Names ids, Diagnostics& diagnostics) {
    return readScene(std::move(text), world().schema(), diagnostics,
                     repeatingIds(std::move(ids), [this] { return newId(); }));
}

Result<void> Document::become(const Scene& wanted, const QString& label) {
    // The journal is started again afterwards, and tells the user's edits from the rest.
    const QScopedValueRollback unrecorded(recordsEdits_, false);
    return submit({.label = label, .edits = editsBetween(scene_, wanted), .isChecked = false});
}

void Document::takeChangesFromDisk() {
    std::error_code error;
    const bool isRemoved = !fs::exists(file_, error);
    journal_.setState(kFileWasRemovedKey, isRemoved);
    hasMarkersOnDisk_ = false;
    if (isRemoved) {
        // The tab may now hold the last copy, so closing it has to ask.
        history().resetClean();
        Q_EMIT notice(tr("Another program has removed %1. Save it to keep it.").arg(title()));
        return;
    }
    if (!changedOnDisk()) {
        return;
    }

    Diagnostics reading;
    const std::optional<SourceMap> text = readSource(file_, reading);
    std::optional<SceneFile> disk = text ? readWith(*text, madeUpIds(source_), reading) : std::nullopt;
    hasMarkersOnDisk_ = text && !disk && firstConflictMarker(text->text());

    // No edit reaches what is not an entity. Since the file still counts as changed, saving will ask.
    if (!disk || disk->scene.extras().strays != scene_.extras().strays) {
        Q_EMIT notice(tr("Another program has changed %1, and it cannot be read now. %2")
                          .arg(title(), reading.empty() || hasMarkersOnDisk_ ? QString()
                                                                             : toQt(reading.front().text())));
        return;
    }

    preview({});
    const bool wasClean = !isModified();
    std::vector<Revision> work;
    if (!wasClean || unsaved_.wasMerged()) {
        work = unsaved_.revisions(scene_, [this] { return savedScene(); });
    }
    if (!become(rebase(work, disk->scene), tr("Take Changes from Disk"))) {
        return;
    }

    if (work.empty() || editsBetween(disk->scene, scene_).empty()) {
        history().setClean();
    } else {
        history().resetClean();
    }

    unsaved_.noteMerge(std::move(work), scene_);
    isRespelt_ = disk->isRespelt;
    source_ = std::move(disk->source);
    readingProblems_ = std::move(reading);
    startJournal();

    Q_EMIT notice((wasClean ? tr("Reloaded %1, which another program has changed.")
                            : tr("Merged another program's changes to %1 with yours."))
                      .arg(title()));
}

Result<void> Document::recover(const Replay& replay, std::unique_ptr<JournalFile>& orphan) {
    std::vector<Revision> work = replay.earlier;
    work.push_back({replay.before, replay.after});

    Diagnostics known;
    std::optional<SceneFile> disk =
        file_.empty() ? std::nullopt
                      : readWith({source_.file(), std::string(source_.text())}, replay.head.ids, known);
    if (Result<void> done =
            become(disk ? rebase(work, disk->scene) : replay.after, tr("Recover Unsaved Work"));
        !done) {
        return done;
    }

    if (disk) {
        source_ = std::move(disk->source);
        unsaved_.noteMerge(std::move(work), scene_);
        for (const IdChange& change : idChangesFrom(replay.state[kIdChangesKey])) {
            noteIdChange(change);
        }
    }

    journal_.succeed(std::move(orphan));
    startJournal();
    return {};
}

Scene Document::savedScene() {
    Diagnostics known;
    const SourceMap text = file_.empty() ? SourceMap("", startingText_) : source_;
    return readWith(text, madeUpIds(text), known).value_or(SceneFile()).scene;
}

void Document::startJournal() {
    const JournalHead head{file_, project_.root, madeUpIds(source_)};
    const std::vector<Revision> work = isModified() || unsaved_.wasMerged()
                                           ? unsaved_.revisions(scene_, [this] { return savedScene(); })
                                           : std::vector<Revision>();

    // It is replayed without the project's plugins, so it must not need their spelling.
    if (!work.empty() || file_.empty() || isRespelt_) {
        journal_.start(head, writeScene(work.empty() ? scene_ : work.front().before, world().schema()),
                       journalLinesOf(work, scene_));
    } else {
        journal_.start(head, source_.text(), {});
    }
}

void Document::record(const Edits& edits) {
    if (recordsEdits_ && !edits.empty()) {
        journal_.append(edits);
    }
}

void Document::noteIdChange(const IdChange& change) {
    if (change.empty()) {
        return;
    }

    if (std::ranges::count(idChanges_, change) == 0 &&
        std::ranges::count(idChanges_, reversed(change)) == 0) {
        idChanges_.push_back(change);
    }
    journal_.setState(kIdChangesKey, idChangesValue(idChanges_));
}

} // namespace diorama
