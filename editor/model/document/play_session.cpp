#include "editor/model/document/play_session.h"

#include "assets/asset_cache.h"
#include "editor/model/text.h"
#include "editor/project/import/importing.h"
#include "engine/scene/diff.h"
#include "engine/scene/value_edits.h"
#include "engine/world/follow.h"
#include "engine/world/snapshot.h"
#include "engine/world/spawn.h"

#include <algorithm>
#include <ranges>

namespace diorama {
namespace {

/// A World keeps no keys of items, so a nested field that still has its written value is given as it was
/// written.
void restoreNestedFields(SceneEntity& running, const Value& written, const Path& path, const World& world) {
    const std::shared_ptr<const Field> field = world.fieldAt(path, running.components);
    if (field && field->type != FieldType::Group) {
        if (field->parts && field->decode(written) == field->decode(running.get(path).value_or(Value()))) {
            running.set(path, written);
        }
        return;
    }

    for (const std::string& step : stepsOf(written)) {
        const Value below = *valueBelow(written, step);
        if ((below.isList() || below.isObject()) && running.get(path)) {
            restoreNestedFields(running, below, path / step, world);
        }
    }
}

} // namespace

std::unique_ptr<PlaySession> PlaySession::start(const Schema& schema, const Project& project,
                                                const Scene& scene, const World& edited,
                                                WorldServices services, Diagnostics& diagnostics,
                                                PlayPlan plan) {
    std::unique_ptr<PlaySession> session(
        new PlaySession(schema, project, scene, edited, std::move(services), std::move(plan)));
    World& world = session->game_.world();

    std::ranges::copy(session->game_.problems(), std::back_inserter(diagnostics));
    if (hasErrors(diagnostics) || !spawn(world, scene, diagnostics)) {
        return nullptr;
    }

    world.refresh();
    session->tape_.endLoading();
    session->treeEdits_.start();
    world.observeTree(*session);
    scene.forEach([&](Scene::Node, const SceneEntity& entity) { session->noteInstance(entity); });
    connect(&session->history(), &QUndoStack::indexChanged, session.get(),
            [self = session.get()](int steps) { self->framesOfSteps_.resize(steps, self->world().frame()); });
    connect(session.get(), &EntitySource::filesChanged, &session->assetSync_, &AssetSync::rescan);
    connect(&session->assetSync_, &AssetSync::changed, session.get(), &EntitySource::refreshed);
    connect(&session->assetSync_, &AssetSync::sourcesChanged, session.get(), &PlaySession::followSources);

    return session;
}

PlaySession::~PlaySession() {
    // The stack clears itself once this part is gone.
    history().disconnect(this);
}

void PlaySession::step(double seconds) {
    Q_EMIT frameBegins();
    tape_.step(seconds);
    Q_EMIT frameEnded();

    announce();
    refreshing_.request();
}

bool PlaySession::followPlan() {
    const bool hasStepped = tape_.followPlan([this](const Edits& edits) { apply(edits, std::nullopt); });
    treeEdits_.take();
    return hasStepped;
}

QStringList PlaySession::takeOver(const PlaySession& old, FrameNumber frame) {
    setUp_ = old.setUp_;
    if (frame == 0) {
        apply(setUp_, std::nullopt);
    }

    QStringList refused;
    for (const DatedChange& dated : old.datedChanges()) {
        const int steps = history().index();
        if (dated.frame >= frame) {
            Change again = static_cast<const Change&>(dated.change);
            again.gesture = Gesture::None;
            again.edits = dated.change.editsOnto(world().schema(),
                                                 [this](const std::string& id) { return authored(id); });
            if (!submit(std::move(again))) {
                refused << dated.change.label;
            }
        }
        if (history().index() == steps) {
            inherited_.push_back(dated);
        }
    }
    return refused;
}

std::vector<PlaySession::DatedChange> PlaySession::datedChanges() const {
    std::vector<DatedChange> all = inherited_;
    std::size_t step = 0;
    for (MadeChange& change : changesMade()) {
        all.push_back({std::move(change), framesOfSteps_.at(step++)});
    }
    return all;
}

std::vector<MadeChange> PlaySession::allChangesMade() const {
    std::vector<MadeChange> all;
    std::ranges::transform(datedChanges(), std::back_inserter(all), &DatedChange::change);
    return all;
}

void PlaySession::refresh() {
    assetSync_.poke();

    Q_EMIT refreshed();
}

SceneEntity PlaySession::authored(std::string_view id) const {
    const Entity entity = world().find(id);
    SceneEntity form = entity ? authoredFormOf(world(), entity) : SceneEntity();

    const auto last = edited_.find(id);
    const Value written = last != edited_.end()
                              ? last->second
                              : world().prefabs().find(scene_, id).value_or(SceneEntity()).components;
    restoreNestedFields(form, written, {kComponentsKey}, world());

    if (const auto instance = instances_.find(id); instance != instances_.end()) {
        form.extras = instance->second;
    }
    if (const auto shelved = shelved_.find(id); shelved != shelved_.end()) {
        for (const auto& [name, fields] : shelved->second.members()) {
            if (form.components.find(name) == nullptr) {
                form.components = form.components.with(name, fields);
            }
        }
    }
    return form;
}

Diagnostics PlaySession::problems(std::size_t /*located*/) const {
    Diagnostics all = world().initFailures();
    std::ranges::move(world().fileProblems(), std::back_inserter(all));
    std::ranges::move(world().advice(), std::back_inserter(all));
    return all;
}

Diagnostics PlaySession::problemsOf(std::string_view id) const {
    const Entity entity = world().find(id);
    return entity ? world().initFailures(entity) : Diagnostics();
}

Result<std::string> PlaySession::adoptFile(const fs::path& file, const AssetKind& kind, Gesture gesture) {
    return Importer(*this, gesture).import(file, kind.folder);
}

Result<Edits> PlaySession::change(const Edits& edits) {
    tape_.noteEdits(edits);

    Edits inverses;
    Result<void> outcome;
    for (auto edit = edits.begin(); outcome && edit != edits.end(); ++edit) {
        outcome = changeOne(*edit).map([&](Edit inverse) { inverses.push_back(std::move(inverse)); });
    }

    std::ranges::reverse(inverses);
    if (!outcome) {
        for (const Edit& inverse : inverses) {
            changeOne(inverse);
        }
    }

    game_.world().refresh();
    tape_.history().catchUp();
    announce();
    return outcome.map([&] { return std::move(inverses); });
}

Result<Edit> PlaySession::changeOne(const Edit& edit) {
    if (!std::holds_alternative<InsertEntity>(edit) && !world().find(subjectOf(edit))) {
        return failure("that entity has been destroyed");
    }

    if (pathOf(edit).empty()) {
        Result<Edit> inverse = inverseOfTreeEdit(edit);
        if (inverse) {
            followTreeEdit(game_.world(), edit);
        }
        if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
            std::ranges::for_each(insert->subtree, std::bind_front(&PlaySession::noteInstance, this),
                                  &PlacedEntity::entity);
        }
        return inverse;
    }

    SceneEntity entity = authored(subjectOf(edit));
    Result<Edit> inverse = applyValueEdit(entity, edit);
    if (inverse) {
        if (pathOf(edit).front() == "policies") {
            shelved_[entity.id] = entity.components;
        }
        edited_[entity.id] = entity.components;
        followValueEdit(game_.world(), entity, pathOf(edit));
        treeEdits_.add(edit);
    }
    return inverse;
}

Result<Edit> PlaySession::inverseOfTreeEdit(const Edit& edit) const {
    const World& live = world();
    const Entity entity = live.find(subjectOf(edit));
    const auto isGone = [&](const std::string& parent) { return !parent.empty() && !live.find(parent); };

    if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
        const auto isTaken = [&](const PlacedEntity& placed) {
            return live.exists(live.find(placed.entity.id));
        };
        if (insert->subtree.empty() || isGone(insert->subtree.front().parent) ||
            std::ranges::any_of(insert->subtree, isTaken)) {
            return failure("its parent has been destroyed, or its id is taken");
        }
        return RemoveEntity{insert->subtree.front().entity.id};
    }

    if (const auto* move = std::get_if<MoveEntity>(&edit)) {
        if (isGone(move->parent) || live.isWithin(live.find(move->parent), entity)) {
            return failure("'{}' cannot go there", live.label(entity));
        }
        return MoveEntity{move->id, live.id(live.parent(entity)), live.id(live.nextSibling(entity))};
    }

    InsertEntity restore{.before = live.id(live.nextSibling(entity))};
    for (Entity below = entity; below; below = live.next(below, entity)) {
        restore.subtree.push_back({authoredFormOf(live, below), live.id(live.parent(below))});
    }
    return restore;
}

void PlaySession::onDestroyed(Entity entity) {
    shelved_.erase(world().id(entity));
    edited_.erase(world().id(entity));
}

void PlaySession::followSources(const Names& paths) {
    announce();
    Q_EMIT refreshed();
    Q_EMIT notice(tr("Read %1 again").arg(listToQt(paths)));
}

void PlaySession::announce() {
    if (const Edits edits = treeEdits_.take(); !edits.empty()) {
        Q_EMIT edited(edits);
        select(selection());
    }
}

void PlaySession::noteInstance(const SceneEntity& entity) {
    if (!prefabOf(entity).empty()) {
        instances_[entity.id] = entity.extras;
    }
}

} // namespace diorama
