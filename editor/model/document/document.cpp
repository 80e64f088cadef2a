#include "editor/model/document/document.h"

#include "assets/asset_store.h"
#include "assets/utf8.h"
#include "editor/project/import/importing.h"
#include "engine/script/plugins/plugins.h"
#include "engine/world/follow.h"
#include "serialization/edit_json.h"
#include "serialization/project_files.h"
#include "serialization/scene_writer.h"

#include <QScopedValueRollback>
#include <QTimer>
#include <algorithm>

namespace diorama {
namespace {

/// The first text or key that no JSON reader would take.
std::optional<std::string> firstNonUtf8(const Value& value) {
    if (!isUtf8(value.text())) {
        return std::string(value.text());
    }

    for (const Value& item : value.items()) {
        if (std::optional<std::string> found = firstNonUtf8(item)) {
            return found;
        }
    }
    for (const auto& [key, member] : value.members()) {
        if (!isUtf8(key)) {
            return key;
        }
        if (std::optional<std::string> found = firstNonUtf8(member)) {
            return found;
        }
    }
    return std::nullopt;
}

Result<void> checkTexts(const Edits& edits) {
    for (const Edit& edit : edits) {
        const bool bringsText =
            !std::holds_alternative<RemoveEntity>(edit) && !std::holds_alternative<MoveEntity>(edit);
        if (const std::optional<std::string> text =
                bringsText ? firstNonUtf8(editValue(edit)) : std::nullopt) {
            return failure("'{}' is not UTF-8, so a scene cannot hold it; was it cut within a letter, or is "
                           "it the name of a file in another encoding?",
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

    connect(this, &UndoableSource::filesChanged, this, &Document::rescanFiles);
}

Document::~Document() {
    if (!isModified()) {
        journal().discard();
    }
}

std::unique_ptr<Document> Document::untitled(const Schema& schema, const fs::path& projectRoot,
                                             Stores stores) {
    RandomIds ids;
    std::unique_ptr<Document> document =
        unsaved(schema, starterScene([&] { return ids.next(); }), projectRoot, std::move(stores));
    document->file_.beginUntitled();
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
    document->file_.noteOpened(fs::absolute(resolved->scene).lexically_normal(), std::move(*file),
                               std::move(reading));
    document->enterProject(document->file().parent_path(), progress.part(0.45, 0.95));
    document->file_.startJournal();
    return document;
}

Diagnostics Document::problems(std::size_t located) const {
    Diagnostics all = projectProblems_;
    std::ranges::copy(file_.readingProblems(), std::back_inserter(all));
    std::ranges::move(mirror_->problems(), std::back_inserter(all));
    std::ranges::move(rules_->check(), std::back_inserter(all));
    // Any scene but the main one may be a prefab, which needs no camera or light. Playing it still tells.
    const bool mayBePrefab = project_.hasFile && !file().empty() &&
                             pathInProject(project_.root, file()) != project_.mainOrDefault();
    std::ranges::copy_if(world().advice(), std::back_inserter(all),
                         [&](const Diagnostic& advice) { return !mayBePrefab || !advice.entity.empty(); });

    std::ranges::stable_sort(all, std::greater(), &Diagnostic::severity);
    file_.source().locate(std::span(all).first(std::min(located, all.size())));
    return all;
}

Result<std::string> Document::adoptFile(const fs::path& original, const AssetKind& kind, Gesture gesture) {
    Result<std::string> path = Importer(*this, gesture).import(original, kind.folder);
    rescanFiles();
    return path;
}

void Document::audition(const std::string& id, const std::string& component,
                        const std::vector<Member>& fields) {
    SceneEntity shown = authored(id);
    if (shown.id.empty()) {
        return;
    }

    const Path start = component.empty() ? Path() : componentPath(component);
    for (const auto& [field, value] : fields) {
        Path path = start;
        for (const QString& step : toQt(field).split('.')) {
            path.push_back(step.toStdString());
        }
        shown.set(path, value);
    }
    followValueEdit(game_->world(), shown, start.empty() ? Path{"active"} : start);
    game_->world().refresh();
    Q_EMIT redrawNeeded();
}

bool Document::auditionTransforms(std::span<const std::pair<Entity, Transform>> transforms) {
    const auto entityOf = &std::pair<Entity, Transform>::first;
    if (!std::ranges::equal(transforms, beforeAudition_, {}, entityOf, entityOf)) {
        preview({});
        for (const auto& [entity, shown] : transforms) {
            const auto* own = world().get<Transform>(entity);
            beforeAudition_.emplace_back(entity, own != nullptr ? *own : shown);
        }
    }
    showTransforms(transforms);
    return true;
}

void Document::endAudition() {
    if (!beforeAudition_.empty()) {
        showTransforms(std::exchange(beforeAudition_, {}));
    }
}

void Document::showTransforms(std::span<const std::pair<Entity, Transform>> transforms) {
    for (const auto& each : transforms) {
        game_->world().modify<Transform>(each.first, [&](Transform& own) { own = each.second; });
    }
    game_->world().refresh();
    Q_EMIT redrawNeeded();
}

QString Document::title() const {
    return file().empty() ? tr("Untitled") : pathToQt(file().filename());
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
    beforeAudition_.clear();
    assetSync_.reset();
    rules_.reset();
    mirror_.reset();
    const std::unique_ptr<Game> old =
        std::exchange(game_, std::make_unique<Game>(schema_, project_, WorldServices{.plays = false},
                                                    stores_->of(project_.root)));
    world().assets().setWaits(waitsForAssets_);
    mirror_ = std::make_unique<Mirror>(scene_, game_->world(), progress);
    game_->world().refresh();
    rules_ = std::make_unique<ProjectRules>(project_, world(), *mirror_);
    assetSync_ = std::make_unique<AssetSync>(game_->world());
    connect(assetSync_.get(), &AssetSync::changed, this, &EntitySource::refreshed);
    connect(assetSync_.get(), &AssetSync::sourcesChanged, this, &Document::followSources);
    std::ranges::copy(game_->problems(), std::back_inserter(projectProblems_));

    watcher_.watch(project_.root, {kProjectFileName});
    watcher_.watch(project_.root, rules_->files());
    watcher_.watch(project_.root, pluginFiles(world().schema()));
    watchOwnFile();
    Q_EMIT reset();
}

void Document::watchOwnFile() {
    if (!file().empty()) {
        watcher_.watch(project_.root, {pathInProject(project_.root, file())});
        game_->world().setScenePath(pathInProject(project_.root, file()));
    }
}

void Document::reload(const Names& paths) {
    if (isBeingSaved_) {
        QTimer::singleShot(100, this, [this, paths] { reload(paths); });
        return;
    }

    if (!file().empty() && std::ranges::count(paths, pathInProject(project_.root, file())) > 0) {
        file_.takeChangesFromDisk();
    }

    Names settings = pluginFiles(world().schema());
    settings.emplace_back(kProjectFileName);
    std::ranges::move(rules_->files(), std::back_inserter(settings));

    if (std::ranges::find_first_of(paths, settings) != paths.end()) {
        enterProject(file().empty() ? project_.root : file().parent_path());
        Q_EMIT projectReloaded();
        return;
    }

    assetSync_->rescan();
    Q_EMIT refreshed();
}

void Document::followSources() {
    mirror_->followFiles();
    game_->world().refresh();
    Q_EMIT edited(mirror_->takeChanges());
    select(selection());
    Q_EMIT refreshed();
}

Result<Edits> Document::change(const Edits& edits) {
    if (isBeingSaved_) {
        return failure("the scene is being saved");
    }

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
        Q_EMIT edited(mirror_->takeChanges());
    }
    return inverses;
}

Result<Edits> Document::translate(const Edits& edits) const {
    Result<void> checked = checkTexts(edits);
    const auto check = [&](std::string_view prefab) {
        checked = checked.and_then([&] {
            return prefab.empty() || file().empty()
                       ? Result<void>()
                       : world().prefabs().checkForCycle(prefab, pathInProject(project_.root, file()));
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

std::string Document::text() const {
    return writeScene(scene_, world().schema());
}

Result<void> Document::saveAs(const fs::path& path) {
    preview({});
    const fs::path destination = fs::absolute(path).lexically_normal();
    Diagnostics reportedOnEntering;
    const fs::path root = projectAround(destination.parent_path(), reportedOnEntering).root;
    const bool moves = root != project_.root;

    const Result<void> ready =
        moves ? bringFilesTo(root) : file_.checkSavingAs(pathInProject(root, destination));
    if (Result<void> saved = ready.and_then([&] {
            const QScopedValueRollback saving(isBeingSaved_, true);
            return file_.write(destination);
        });
        !saved) {
        return saved;
    }
    history().setClean();

    if (moves) {
        for (const fs::path& old : std::exchange(filesEverUsed_, {})) {
            filesEverUsed_.insert(root / pathInProject(project_.root, old));
        }
        enterProject(root);
    }

    file_.startJournal();
    watchOwnFile();
    Q_EMIT refreshed();
    return {};
}

Result<void> Document::bringFilesTo(const fs::path& root) {
    std::vector<fs::path> files = filesNamedIn(scene_, project_.root, schema_);
    Names paths = world().assets().sources();
    for (const fs::path& used : filesEverUsed_) {
        paths.push_back(pathInProject(project_.root, used));
    }
    std::ranges::move(withFilesTheyName(paths, project_.root, schema_), std::back_inserter(files));
    return copyMissing(files, project_.root, root);
}

Diagnostics Document::exportTo(const fs::path& folder, const Player& player,
                               const ExportOptions& options) const {
    const std::string path =
        file().empty() ? fmt::format("untitled{}", kSceneSuffix) : pathInProject(project_.root, file());

    Diagnostics diagnostics;
    const Project project = projectAround(project_.root, diagnostics);
    exportScene(schema_, project, path, {path, text()}, folder, diagnostics, player, options);
    std::erase_if(diagnostics, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    return diagnostics;
}

void Document::follow(const Rewrite& rewrite, const Moves& moves) {
    preview({});
    const bool hasChanged = file_.follow(rewrite, moves);

    world().assets().rescan();
    rewriteHistory(rewrite, InstanceIndex(scene_));

    const Edits edits = rewrite.editsFor(scene_);
    apply(edits, std::nullopt);
    if (hasChanged || !edits.empty()) {
        file_.startJournal();
    }

    watchOwnFile();
    rescanFiles();
}

} // namespace diorama
