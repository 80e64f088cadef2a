#include "editor/model/document/document_file.h"

#include "editor/model/document/document.h"
#include "editor/project/import/waiting.h"
#include "engine/scene/merge.h"
#include "serialization/atomic_file.h"
#include "serialization/json/conflict_markers.h"
#include "serialization/json/encoding.h"
#include "serialization/prefab_users.h"
#include "serialization/scene_writer.h"

#include <QScopedValueRollback>
#include <fstream>

namespace diorama {
namespace {

/// Saving more takes long enough for the window to seem stuck.
constexpr std::size_t kEntitiesSavedAtOnce = 50'000;

/// It never holds all of the file, which may be huge.
bool fileHolds(const fs::path& file, std::string_view text) {
    std::error_code error;
    if (fs::file_size(file, error) != text.size()) {
        return false;
    }

    std::ifstream stream(file, std::ios::binary);
    for (std::string piece(std::size_t{1} << 17, '\0'); !text.empty(); text.remove_prefix(piece.size())) {
        piece.resize(std::min(piece.size(), text.size()));
        if (!stream.read(piece.data(), std::ssize(piece)) || !text.starts_with(piece)) {
            return false;
        }
    }
    return true;
}

std::set<std::string> prefabsOf(const Scene& scene) {
    std::set<std::string> paths;
    scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (!prefabOf(entity).empty()) {
            paths.emplace(prefabOf(entity));
        }
    });
    return paths;
}

} // namespace

DocumentFile::DocumentFile(Document& document) : document_(document) {
    connect(&document, &UndoableSource::committed, this, &DocumentFile::record);
    connect(&document, &UndoableSource::idsChanged, this, &DocumentFile::noteIdChange);

    // Later, since the command that found out is not in the history yet.
    connect(&journal_, &Journal::lost, this, &DocumentFile::startJournal, Qt::QueuedConnection);
}

void DocumentFile::beginUntitled() {
    startingText_ = document_.text();
    startJournal();
}

void DocumentFile::noteOpened(fs::path path, SceneFile file, Diagnostics problems) {
    path_ = std::move(path);
    source_ = std::move(file.source);
    isRespelt_ = file.isRespelt;
    readingProblems_ = std::move(problems);
    for (Diagnostic& problem : readingProblems_) {
        problem.fix = "saving mends this, and loses no value";
    }
}

Result<void> DocumentFile::write(const fs::path& destination) {
    std::error_code error;
    const bool hasUsersToRewrite = !idChanges_.empty() && fs::equivalent(destination, path_, error);

    std::string content;
    Result<void> written;
    const auto work = [&] {
        content = document_.text();
        if (content.size() >= kLargestFile) {
            written = failure(
                "it would have {} MiB, and only a file under {} MiB can be opened again; make prefabs "
                "of some of it",
                content.size() >> 20, kLargestFile >> 20);
        } else if (!hasUsersToRewrite) {
            written = writeAtomically(destination, content);
        }
    };
    if (document_.scene().size() > kEntitiesSavedAtOnce) {
        runOnWorker(tr("Saving %1…").arg(pathToQt(destination.filename())), work);
    } else {
        work();
    }

    if (written && hasUsersToRewrite) {
        written = writeWithUsers(destination, content);
    }
    if (!written) {
        return written;
    }

    path_ = destination;
    source_ = SourceMap(path_.string(), std::move(content));
    readingProblems_.clear();
    isRespelt_ = false;
    hasMarkersOnDisk_ = false;
    unsaved_ = {};
    journal_.setState(kFileWasRemovedKey, {});
    return {};
}

bool DocumentFile::follow(const Rewrite& rewrite, const Moves& moves) {
    const fs::path& root = document_.project().root;
    const auto moved = moves.find(path_.empty() ? "" : pathInProject(root, path_));
    if (moved != moves.end()) {
        path_ = root / moved->second;
    }

    // It expects of its file what the rewriting has made of the text that it knew.
    std::string onDisk = rewrite.text(source_.text());
    const bool wasRewritten = onDisk != source_.text();
    const IdMap<std::size_t> aliases = source_.aliases();
    source_ = SourceMap(path_.string(), std::move(onDisk));
    for (const auto& [id, item] : aliases) {
        source_.addAlias(id, item);
    }

    unsaved_.follow(rewrite);
    return wasRewritten || moved != moves.end();
}

std::optional<SceneFile> DocumentFile::readWith(SourceMap text, Names ids, Diagnostics& diagnostics) {
    return readScene(std::move(text), document_.world().schema(), diagnostics,
                     repeatingIds(std::move(ids), [this] { return document_.newId(); }));
}

Result<void> DocumentFile::become(const Scene& wanted, const QString& label) {
    // The journal is started again afterwards, and tells the user's edits from the rest.
    const QScopedValueRollback unrecorded(recordsEdits_, false);
    return document_.submit(
        {.label = label, .edits = editsBetween(document_.scene(), wanted), .isChecked = false});
}

void DocumentFile::takeChangesFromDisk() {
    std::error_code error;
    const bool isRemoved = !fs::exists(path_, error);
    journal_.setState(kFileWasRemovedKey, isRemoved);
    hasMarkersOnDisk_ = false;
    if (isRemoved) {
        // The tab may now hold the last copy, so closing it has to ask.
        document_.history().resetClean();
        Q_EMIT document_.notice(
            tr("Another program has removed %1. Save it to keep it.").arg(document_.title()));
        return;
    }
    if (!changedOnDisk()) {
        return;
    }

    Diagnostics reading;
    const std::optional<SourceMap> text = readSource(path_, reading);
    std::optional<SceneFile> disk = text ? readWith(*text, madeUpIds(source_), reading) : std::nullopt;
    hasMarkersOnDisk_ = text && !disk && firstConflictMarker(text->text());

    // No edit reaches what is not an entity. Since the file still counts as changed, saving will ask.
    if (!disk || disk->scene.extras().strays != document_.scene().extras().strays) {
        Q_EMIT document_.notice(tr("Another program has changed %1, and it cannot be read now. %2")
                                    .arg(document_.title(), reading.empty() || hasMarkersOnDisk_
                                                                ? QString()
                                                                : toQt(reading.front().text())));
        return;
    }

    document_.preview({});
    const bool wasClean = !document_.isModified();
    std::vector<Revision> work;
    if (!wasClean || unsaved_.wasMerged()) {
        work = unsaved_.revisions(document_.scene(), [this] { return savedScene(); });
    }
    if (!become(rebase(work, disk->scene), tr("Take Changes from Disk"))) {
        return;
    }

    if (work.empty() || editsBetween(disk->scene, document_.scene()).empty()) {
        document_.history().setClean();
    } else {
        document_.history().resetClean();
    }

    unsaved_.noteMerge(std::move(work), document_.scene());
    isRespelt_ = disk->isRespelt;
    source_ = std::move(disk->source);
    readingProblems_ = std::move(reading);
    startJournal();

    Q_EMIT document_.notice((wasClean ? tr("Reloaded %1, which another program has changed.")
                                      : tr("Merged another program's changes to %1 with yours."))
                                .arg(document_.title()));
}

Result<void> DocumentFile::recover(const Replay& replay, std::unique_ptr<JournalFile>& orphan) {
    std::vector<Revision> work = replay.earlier;
    work.push_back({replay.before, replay.after});

    Diagnostics known;
    std::optional<SceneFile> disk =
        path_.empty() ? std::nullopt
                      : readWith({source_.file(), std::string(source_.text())}, replay.head.ids, known);
    if (Result<void> done =
            become(disk ? rebase(work, disk->scene) : replay.after, tr("Recover Unsaved Work"));
        !done) {
        return done;
    }

    if (disk) {
        source_ = std::move(disk->source);
        unsaved_.noteMerge(std::move(work), document_.scene());
        for (const IdChange& change : idChangesFrom(replay.state[kIdChangesKey])) {
            noteIdChange(change);
        }
    }

    journal_.succeed(std::move(orphan));
    startJournal();
    return {};
}

Scene DocumentFile::savedScene() {
    Diagnostics known;
    const SourceMap text = path_.empty() ? SourceMap("", startingText_) : source_;
    return readWith(text, madeUpIds(text), known).value_or(SceneFile()).scene;
}

void DocumentFile::startJournal() {
    const JournalHead head{path_, document_.project().root, madeUpIds(source_)};
    const std::vector<Revision> work =
        document_.isModified() || unsaved_.wasMerged()
            ? unsaved_.revisions(document_.scene(), [this] { return savedScene(); })
            : std::vector<Revision>();

    // It is replayed without the project's plugins, so it must not need their spelling.
    if (!work.empty() || path_.empty() || isRespelt_) {
        journal_.start(
            head,
            writeScene(work.empty() ? document_.scene() : work.front().before, document_.world().schema()),
            journalLinesOf(work, document_.scene()));
    } else {
        journal_.start(head, source_);
    }
}

void DocumentFile::record(const Edits& edits) {
    if (recordsEdits_ && !edits.empty()) {
        journal_.append(edits);
    }
}

void DocumentFile::noteIdChange(const IdChange& change) {
    if (change.empty()) {
        return;
    }

    if (std::ranges::count(idChanges_, change) == 0 &&
        std::ranges::count(idChanges_, reversed(change)) == 0) {
        idChanges_.push_back(change);
    }
    journal_.setState(kIdChangesKey, idChangesValue(idChanges_));
}

bool DocumentFile::changedOnDisk() const {
    if (fileHolds(path_, source_.text())) {
        return false;
    }

    Result<std::string> onDisk = readFile(path_);
    return onDisk && asUtf8(std::move(*onDisk)) != source_.text();
}

Result<void> DocumentFile::writeWithUsers(const fs::path& file, std::string_view content) {
    const Prefabs onDisk(document_.world().schema(), document_.world().services().readScene);
    const std::string path = pathInProject(document_.project().root, path_);
    const Scene saved = savedScene();
    const PrefabChange change = changeBetween(saved, document_.scene(), idChanges_);
    if (change.ids.empty() && change.handovers.empty()) {
        return writeAtomically(file, content);
    }

    const Rewrite rewrite = followingPrefab(path, change, onDisk, document_.world().schema());
    if (const auto rewritten = rewriteScenes(document_.project().root, rewrite); !rewritten) {
        return failure("some of its entities have new ids, which the scenes that place it must follow; {}",
                       rewritten.error());
    }

    if (Result<void> written = writeAtomically(file, content); !written) {
        rewriteScenes(document_.project().root,
                      followingPrefab(path, changeBetween(document_.scene(), saved, idChanges_), onDisk,
                                      document_.world().schema()));
        return written;
    }

    Q_EMIT document_.idsSaved(rewrite);
    return {};
}

Result<void> DocumentFile::checkSavingAs(const std::string& path) const {
    // Read afresh, since another tab may have been saved just now. A cycle that is on disk already stops no
    // save.
    const Prefabs onDisk(document_.world().schema(), document_.world().services().readScene);
    for (const std::string& prefab : prefabsOf(document_.scene())) {
        if (Result<void> checked = onDisk.checkForCycle(prefab, path);
            !checked && (path != pathInProject(document_.project().root, path_) ||
                         !prefabsOf(onDisk.load(path)->file.scene).contains(prefab))) {
            return checked;
        }
    }
    return {};
}

} // namespace diorama
