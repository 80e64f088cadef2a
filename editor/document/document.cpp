#include "editor/document/document.h"

#include "editor/document/change_command.h"
#include "serialization/atomic_file.h"
#include "serialization/export.h"
#include "serialization/project_files.h"
#include "serialization/scene_writer.h"

#include <algorithm>

namespace diorama {

std::unique_ptr<Document> Document::untitled(const Schema& schema, const fs::path& projectRoot) {
    RandomIds ids;
    std::unique_ptr<Document> document(new Document(schema, starterScene([&] { return ids.next(); })));

    if (projectRoot.empty()) {
        document->scratchFolder_ = std::make_unique<QTemporaryDir>();
    }
    document->enterProject(projectRoot.empty() ? fs::path(document->scratchFolder_->path().toStdString())
                                               : projectRoot);
    return document;
}

std::unique_ptr<Document> Document::open(const Schema& schema, const fs::path& target,
                                         Diagnostics& diagnostics) {
    const std::optional<Target> resolved = resolveTarget(target, diagnostics);
    if (!resolved) {
        return nullptr;
    }

    RandomIds ids;
    Diagnostics reading;
    std::optional<SceneFile> file = readSceneFile(resolved->scene, reading, [&] { return ids.next(); });
    if (!file) {
        diagnostics = std::move(reading);
        return nullptr;
    }

    std::unique_ptr<Document> document(new Document(schema, std::move(file->scene)));
    document->file_ = fs::absolute(resolved->scene).lexically_normal();
    document->source_ = std::move(file->source);
    document->readingProblems_ = std::move(reading);
    document->enterProject(document->file_.parent_path());

    for (Diagnostic& problem : document->readingProblems_) {
        problem.fix = "saving mends this, and loses no value";
    }
    return document;
}

Diagnostics Document::problems(std::size_t located) const {
    Diagnostics all = projectProblems_;
    std::ranges::copy(readingProblems_, std::back_inserter(all));
    std::ranges::move(mirror_->problems(), std::back_inserter(all));
    std::ranges::move(world().advice(), std::back_inserter(all));

    std::ranges::stable_sort(all, std::greater(), &Diagnostic::severity);
    source_.locate(std::span(all).first(std::min(located, all.size())));
    return all;
}

Result<void> Document::submit(Change change) {
    // An edit that changes nothing now may still matter after the edits before it, so all must be idle.
    if (std::ranges::all_of(change.edits, [&](const Edit& edit) { return changesNothing(edit); })) {
        return {};
    }

    Result<void> outcome;
    for (auto edit = change.edits.begin(); outcome && edit != change.edits.end(); ++edit) {
        outcome = checkValue(*edit);
    }

    outcome = outcome.and_then([&] { return ChangeCommand::perform(*this, std::move(change)); });
    if (!outcome) {
        Q_EMIT notice(toQt(outcome.error()));
    }
    return outcome;
}

Result<std::string> Document::adoptFile(const fs::path& file, const AssetKind& kind) {
    Result<std::string> path = bringIntoProject(file, project_.root, kind.folder);
    if (!path) {
        Q_EMIT notice(toQt(path.error()));
    } else if (pathInProject(project_.root, file).empty()) {
        Q_EMIT notice(tr("Copied into the project as %1").arg(toQt(*path)));
    }

    rescanFiles();
    return path;
}

std::string Document::text() const {
    return writeScene(scene_, schema_);
}

bool Document::changedOnDisk() const {
    const Result<std::string> onDisk = readFile(file_);
    return onDisk && *onDisk != source_.text();
}

Result<void> Document::saveAs(const fs::path& file) {
    const fs::path destination = fs::absolute(file).lexically_normal();
    Diagnostics reportedOnEntering;
    const fs::path root = projectAround(destination.parent_path(), reportedOnEntering).root;
    const bool moves = root != project_.root;

    std::string content = text();
    Result<void> saved = writeAtomically(destination, content);
    if (saved && moves) {
        world().assets().releaseUnused();
        saved = copyMissing(world().assets().loadedFiles(), project_.root, root);
    }
    if (!saved) {
        return saved;
    }

    file_ = destination;
    source_ = SourceMap(file_.string(), std::move(content));
    readingProblems_.clear();
    history_.setClean();

    if (moves) {
        enterProject(root);
        Q_EMIT reset();
    }
    Q_EMIT refreshed();
    return {};
}

Diagnostics Document::exportTo(const fs::path& folder) const {
    const std::string path =
        file_.empty() ? fmt::format("untitled{}", kSceneSuffix) : pathInProject(project_.root, file_);

    Diagnostics diagnostics;
    const Project project = projectAround(project_.root, diagnostics);
    exportScene(schema_, project, path, {path, text()}, folder, diagnostics);
    std::erase_if(diagnostics, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    return diagnostics;
}

void Document::rescanFiles() {
    world().assets().rescan();
    if (game_->world().retryFailures()) {
        Q_EMIT refreshed();
    }
}

void Document::enterProject(const fs::path& folder) {
    projectProblems_.clear();
    project_ = projectAround(folder, projectProblems_);

    mirror_.reset();
    game_ = std::make_unique<Game>(schema_, project_);
    mirror_ = std::make_unique<Mirror>(scene_, game_->world());
    std::ranges::move(project_.problemsIn(world()), std::back_inserter(projectProblems_));
}

bool Document::changesNothing(const Edit& edit) const {
    const Entity entity = world().find(subjectOf(edit));
    if (const auto* move = std::get_if<MoveEntity>(&edit); move != nullptr && entity) {
        return world().id(world().parent(entity)) == move->parent &&
               world().id(world().nextSibling(entity)) == move->before;
    }

    const auto* set = std::get_if<SetValue>(&edit);
    return set != nullptr && entity && !set->path.empty() &&
           scene_.find(set->id)->get(set->path) == set->value;
}

Result<void> Document::checkValue(const Edit& edit) const {
    const auto* set = std::get_if<SetValue>(&edit);
    const Field* field = set != nullptr && set->value ? schema_.fieldAt(set->path) : nullptr;
    if (field == nullptr) {
        return {};
    }

    const auto decoded = field->decode(*set->value);
    return decoded ? Result<void>() : failure("{}: {}", pathText(set->path), decoded.error().explanation());
}

Result<Edits> Document::apply(const Edits& edits, const std::optional<Ids>& selection) {
    Result<Edits> inverses = mirror_->apply(edits);
    if (inverses) {
        world().assets().releaseUnused();
        Q_EMIT edited(edits);
        select(selection.value_or(this->selection()));
    }
    return inverses;
}

} // namespace diorama
