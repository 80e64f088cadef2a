#include "editor/document/document.h"

#include "assets/utf8.h"
#include "editor/source/importing.h"
#include "engine/script/plugins/plugins.h"
#include "engine/world/follow.h"
#include "serialization/edit_json.h"

#include <algorithm>

namespace diorama {
namespace {

/// The first text or key that no JSON reader would take.
std::optional<std::string> firstNonUtf8(const Value& value) {
    std::optional<std::string> found =
        isUtf8(value.text()) ? std::nullopt : std::optional(std::string(value.text()));
    for (const Value& item : value.items()) {
        found = found ? found : firstNonUtf8(item);
    }
    for (const auto& [key, member] : value.members()) {
        found = found ? found : (isUtf8(key) ? firstNonUtf8(member) : key);
    }
    return found;
}

Result<void> checkTexts(const Edits& edits) {
    for (const Edit& edit : edits) {
        const bool bringsText =
            !std::holds_alternative<RemoveEntity>(edit) && !std::holds_alternative<MoveEntity>(edit);
        if (const std::optional<std::string> text =
                bringsText ? firstNonUtf8(editValue(edit)) : std::nullopt) {
            return failure("'{}' is not UTF-8, so a scene cannot hold it; was it cut within a letter, or is "
                           "it the name of "
                           "a file in another encoding?",
                           validUtf8(text->substr(0, 200)));
        }
    }
    return {};
}

} // namespace

Document::Document(const Schema& schema, Scene scene, Stores stores)
    : schema_(schema), stores_(stores ? std::move(stores) : std::make_shared<AssetStores>()),
      scene_(std::move(scene)) {
    connect(&watcher_, &FileWatcher::changed, this, &Document::reload);
    connect(this, &UndoableSource::committed, this, &Document::record);
    connect(this, &UndoableSource::idsChanged, this, &Document::noteIdChange);
    connect(this, &UndoableSource::filesChanged, this, &Document::rescanFiles);

    // Later, since the command that found out is not in the history yet.
    connect(&journal_, &Journal::lost, this, &Document::startJournal, Qt::QueuedConnection);
}

Document::~Document() {
    if (!isModified()) {
        journal_.discard();
    }
}

std::unique_ptr<Document> Document::untitled(const Schema& schema, const fs::path& projectRoot,
                                             Stores stores) {
    RandomIds ids;
    std::unique_ptr<Document> document =
        unsaved(schema, starterScene([&] { return ids.next(); }), projectRoot, std::move(stores));
    document->startingText_ = document->text();
    document->startJournal();
    return document;
}

std::unique_ptr<Document> Document::blank(const Schema& schema) {
    return unsaved(schema, {}, {}, {});
}

std::unique_ptr<Document> Document::unsaved(const Schema& schema, Scene scene, const fs::path& projectRoot,
                                            Stores stores) {
    std::unique_ptr<Document> document(new Document(schema, std::move(scene), std::move(stores)));

    if (projectRoot.empty()) {
        document->scratchFolder_ = std::make_unique<QTemporaryDir>();
    }
    document->enterProject(projectRoot.empty() ? fs::path(document->scratchFolder_->path().toStdString())
                                               : projectRoot);
    return document;
}

std::unique_ptr<Document> Document::open(const Schema& schema, const fs::path& target,
                                         Diagnostics& diagnostics, Stores stores, const Progress& progress) {
    const std::optional<Target> resolved = resolveTarget(target, diagnostics);
    if (!resolved) {
        return nullptr;
    }

    RandomIds ids;
    Diagnostics reading;
    Diagnostics reportedOnEntering;
    std::optional<SceneFile> file = readSceneFile(
        resolved->scene, resolved->project.extend(schema, reportedOnEntering), reading,
        [&] { return ids.next(); }, progress.part(0, 0.45));
    if (!file) {
        diagnostics = std::move(reading);
        return nullptr;
    }

    std::unique_ptr<Document> document(new Document(schema, std::move(file->scene), std::move(stores)));
    document->file_ = fs::absolute(resolved->scene).lexically_normal();
    document->source_ = std::move(file->source);
    document->isRespelt_ = file->isRespelt;
    document->readingProblems_ = std::move(reading);
    document->enterProject(document->file_.parent_path(), progress.part(0.45, 0.95));
    document->startJournal();

    for (Diagnostic& problem : document->readingProblems_) {
        problem.fix = "saving mends this, and loses no value";
    }
    return document;
}

Diagnostics Document::problems(std::size_t located) const {
    Diagnostics all = projectProblems_;
    std::ranges::copy(readingProblems_, std::back_inserter(all));
    std::ranges::move(mirror_->problems(), std::back_inserter(all));
    // Any scene but the main one may be a prefab, which needs no camera or light. Playing it still tells.
    const bool mayBePrefab =
        project_.hasFile && !file_.empty() && pathInProject(project_.root, file_) != project_.mainOrDefault();
    std::ranges::copy_if(world().advice(), std::back_inserter(all),
                         [&](const Diagnostic& advice) { return !mayBePrefab || !advice.entity.empty(); });

    std::ranges::stable_sort(all, std::greater(), &Diagnostic::severity);
    source_.locate(std::span(all).first(std::min(located, all.size())));
    return all;
}

Result<std::string> Document::adoptFile(const fs::path& file, const AssetKind& kind, Gesture gesture) {
    Result<std::string> path = Importer(*this, gesture).import(file, kind.folder);
    rescanFiles();
    return path;
}

void Document::audition(const std::string& id, const std::string& component,
                        const std::vector<Member>& fields) {
    SceneEntity shown = authored(id);
    if (shown.id.empty()) {
        return;
    }

    for (const auto& [field, value] : fields) {
        shown.set(fieldPath(component, field), value);
    }
    followValueEdit(game_->world(), shown, componentPath(component));
    game_->world().refresh();
    Q_EMIT redrawNeeded();
}

QString Document::title() const {
    return file_.empty() ? tr("Untitled") : pathToQt(file_.filename());
}

bool Document::isFromNewerVersion() const {
    return scene_.extras().members["diorama"].number() > kFormatVersion;
}

void Document::rescanFiles() {
    world().assets().rescan();
    assetSync_->poke();
    if (game_->world().retryFailures()) {
        Q_EMIT refreshed();
    }
}

void Document::setWaitsForAssets(bool waits) {
    waitsForAssets_ = waits;
    world().assets().setWaits(waits);
    if (waits) {
        assetSync_->finish();
    }
}

void Document::finishLoadingAssets() {
    assetSync_->finish();
}

void Document::enterProject(const fs::path& folder, const Progress& progress) {
    projectProblems_.clear();
    project_ = projectAround(folder, projectProblems_);

    // The panels refer to the old Schema until they have heard of the new one.
    usedFilesRevision_.reset();
    assetSync_.reset();
    mirror_.reset();
    const std::unique_ptr<Game> old =
        std::exchange(game_, std::make_unique<Game>(schema_, project_, WorldServices{.plays = false},
                                                    stores_->of(project_.root)));
    world().assets().setWaits(waitsForAssets_);
    mirror_ = std::make_unique<Mirror>(scene_, game_->world(), progress);
    game_->world().refresh();
    assetSync_ = std::make_unique<AssetSync>(game_->world());
    connect(assetSync_.get(), &AssetSync::changed, this, &EntitySource::refreshed);
    std::ranges::copy(game_->problems(), std::back_inserter(projectProblems_));

    watcher_.watch(project_.root, {kProjectFileName});
    watcher_.watch(project_.root, pluginFiles(world().schema()));
    watchFiles();
    Q_EMIT reset();
}

void Document::watchFiles() {
    if (!file_.empty()) {
        watcher_.watch(project_.root, {pathInProject(project_.root, file_)});
    }
    watcher_.watch(project_.root, world().systemFiles());
}

void Document::reload(const Names& paths) {
    if (!file_.empty() && std::ranges::count(paths, pathInProject(project_.root, file_)) > 0) {
        takeChangesFromDisk();
    }

    Names settings = pluginFiles(world().schema());
    settings.emplace_back(kProjectFileName);

    if (std::ranges::find_first_of(paths, settings) != paths.end()) {
        enterProject(file_.empty() ? project_.root : file_.parent_path());
        Q_EMIT projectReloaded();
        return;
    }

    world().assets().rescan();
    game_->world().onFilesChanged(paths);
    mirror_->followFiles();
    game_->world().refresh();
    assetSync_->poke();
    Q_EMIT edited(mirror_->takeChanges());
    select(selection());
    watchFiles();
    Q_EMIT refreshed();
}

Result<Edits> Document::change(const Edits& edits) {
    // Undo can bring back an entity that needs a file which nothing else does.
    if (const AssetCache& assets = world().assets();
        std::exchange(usedFilesRevision_, assets.filesRevision()) != assets.filesRevision()) {
        std::ranges::move(assets.files(), std::inserter(filesEverUsed_, filesEverUsed_.end()));
    }

    Result<Edits> inverses = mirror_->apply(edits);
    if (inverses) {
        game_->world().refresh();
        world().assets().store()->releaseUnused();
        assetSync_->poke();
        watchFiles();
        Q_EMIT edited(mirror_->takeChanges());
    }
    return inverses;
}

Result<Edits> Document::translate(const Edits& edits) const {
    Result<void> checked = checkTexts(edits);
    const auto check = [&](std::string_view prefab) {
        checked = checked.and_then([&] {
            return prefab.empty() || file_.empty()
                       ? Result<void>()
                       : world().prefabs().checkForCycle(prefab, pathInProject(project_.root, file_));
        });
    };

    for (const Edit& edit : edits) {
        if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
            std::ranges::for_each(insert->subtree, check,
                                  [](const PlacedEntity& placed) { return prefabOf(placed.entity); });
        } else if (const auto* set = std::get_if<SetValue>(&edit);
                   set != nullptr && set->value && set->path == Path{kPrefabKey}) {
            check(set->value->text());
        }
    }
    return checked.and_then([&] { return asSceneEdits(scene_, world().prefabs(), edits); });
}

} // namespace diorama
