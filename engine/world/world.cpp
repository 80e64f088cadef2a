#include "engine/world/world.h"

#include "engine/world/replace_scene.h"
#include "engine/world/world_parts.h"
#include <algorithm>
#include <fmt/format.h>
#include <utility>

namespace diorama {

namespace {

void checkPoliciesExist(const Schema& schema, const Names& policies, Diagnostics& problems) {
    for (const std::string& name : policies) {
        if (schema.policies.find(name) == nullptr) {
            problems.push_back({.path = {"policies"},
                                .message = fmt::format("unknown policy '{}'", name),
                                .fix = schema.policies.suggestionFor(name)});
        }
    }
}

} // namespace

World::World(const Schema& schema, AssetCache& assets, const WorldConfig& config, WorldServices services)
    : schema_(schema), assets_(assets), services_(std::move(services)),
      parts_(std::make_unique<WorldParts>(*this, config)) {
    if (services_.plays) {
        observeTree(entityBudget());
        observeTree(spawnedInstances());
        observeTree(deferredInstances());
    }

    if (config.policies) {
        checkPoliciesExist(schema, *config.policies, parts_->configProblems);
    }
    startSystems(config);
}

World::~World() {
    // Later systems and components may lean on earlier ones.
    while (!systems_.empty()) {
        systems_.pop_back();
    }
    while (!parts_->stores.empty()) {
        parts_->stores.pop_back();
    }
}

void World::startSystems(const WorldConfig& config) {
    const std::vector<const Policy*>& policies = parts_->recipes.allowedPolicies();

    std::vector<Pipeline::Participant> participants;
    for (const SystemType& type : schema_.systems) {
        const auto bringer = std::ranges::find_if(policies, [&](const Policy* policy) {
            return std::ranges::count(policy->systems, type.name) > 0;
        });
        if (bringer != policies.end()) {
            systems_.push_back(type.make(*this));
            participants.push_back({&type, *bringer, systems_.back().get()});
        }
    }
    Names used;
    for (const Pipeline::Participant& participant : participants) {
        std::ranges::transform(participant.type->steps, std::back_inserter(used), &Step::stage);
    }
    Diagnostics& problems = parts_->configProblems;
    const std::vector<StageTree> stages = config.stages
                                              ? completedStages(*config.stages, used, schema_, problems)
                                              : defaultStages(schema_, problems);
    parts_->pipeline = Pipeline(stages, participants, problems);
    for (const auto& system : systems_) {
        system->start();
    }
}

Post& World::post() {
    return parts_->post;
}

const RecipeBook& World::recipes() const {
    return parts_->recipes;
}

const Prefabs& World::prefabs() const {
    return parts_->prefabs;
}

const Pipeline& World::pipeline() const {
    return parts_->pipeline;
}

const Remains& World::remains() const {
    return parts_->remains;
}

EntityBudget& World::entityBudget() {
    return parts_->entityBudget;
}

SpawnedInstances& World::spawnedInstances() {
    return parts_->spawnedInstances;
}

DeferredInstances& World::deferredInstances() const {
    return parts_->deferredInstances;
}

const Diagnostics& World::configProblems() const {
    return parts_->configProblems;
}

bool World::hasReportedErrors() const {
    return parts_->hasReportedErrors;
}

Entity World::create(EntitySeed seed) {
    return parts_->lifetimes.create(std::move(seed));
}

void World::hold(Entity entity) {
    parts_->lifetimes.setHeld(entity, true);
}

void World::release(Entity entity) {
    parts_->lifetimes.setHeld(entity, false);
}

void World::destroy(Entity entity) {
    parts_->lifetimes.destroy(entity);
}

void World::discard(Entity entity) {
    parts_->lifetimes.discard(entity);
}

bool World::isDiscarding() const {
    return parts_->lifetimes.isDiscarding();
}

bool World::setParent(Entity entity, Entity parent, Entity before) {
    return parts_->lifetimes.setParent(entity, parent, before);
}

void World::setName(Entity entity, std::string name) {
    parts_->lifetimes.setName(entity, std::move(name));
}

void World::setActive(Entity entity, bool active) {
    parts_->lifetimes.setActive(entity, active);
}

void World::observeTree(TreeObserver& observer) {
    parts_->lifetimes.observe(observer);
}

void World::compose(Entity entity, const Names& policies, const Value& components) {
    parts_->composer.compose(entity, policies, components);
}

void World::configure(Entity entity, ComponentId component, const Value& fields) {
    parts_->composer.configure(entity, component, fields);
}

std::shared_ptr<ListItem> World::addItem(Entity entity, ComponentId component, const Value& fields) {
    return parts_->composer.addItem(entity, component, fields);
}

void World::removeItem(Entity entity, ComponentId component, const ListItem& item) {
    parts_->composer.removeItem(entity, component, item);
}

const void* World::data(Entity entity, ComponentId component) const {
    return exists(entity) ? parts_->stores[component].find(entity) : nullptr;
}

void* World::writableData(Entity entity, ComponentId component) {
    return exists(entity) ? parts_->stores[component].findToWrite(entity) : nullptr;
}

bool World::enabled(Entity entity, ComponentId component) const {
    return exists(entity) && parts_->stores[component].enabled(entity);
}

void World::markChanged(Entity entity, ComponentId component) {
    parts_->initialiser.followChange(entity, component);
    if (data(entity, component) != nullptr) {
        parts_->stores[component].notifyChanged(entity);
    }
}

InitState World::stateOf(Entity entity, const InitTransform& transform) const {
    return parts_->initialiser.state(entity, transform);
}

Diagnostics World::initFailures(Entity entity) const {
    return parts_->initialiser.failuresOf(entity);
}

bool World::hasInitFailures() const {
    return parts_->initialiser.hasFailures();
}

bool World::retryFailures() {
    return parts_->initialiser.retryFailures();
}

bool World::takeAssetChanges() {
    return parts_->initialiser.takeAssetChanges();
}

std::size_t World::runningJobs() const {
    return parts_->initialiser.runningJobs();
}

void World::defer(std::function<void()> work) {
    parts_->deferred.push_back(std::move(work));
}

void World::runDeferred() {
    while (!parts_->deferred.empty() && !parts_->initialiser.isRunning()) {
        for (const auto& work : std::exchange(parts_->deferred, {})) {
            work();
        }
    }
}

void World::rerunStaleTransforms() {
    runDeferred();
    parts_->initialiser.rerunStale();
}

void World::noteRead(const std::string& id, std::optional<ComponentId> component) const {
    parts_->initialiser.noteRead(id, component);
}

void World::noteRead(Entity entity, ComponentId component, const Field* field) const {
    parts_->initialiser.noteRead(entity, component, field);
}

void World::noteSearch(std::string_view name) const {
    parts_->initialiser.noteSearch(name);
}

void World::noteChildrenRead(Entity parent) const {
    parts_->initialiser.noteChildrenRead(parent);
}

void World::observeEvents(EventObserver& observer) {
    parts_->eventObservers.push_back(&observer);
}

const std::string& World::scenePath() const {
    return parts_->scenePath;
}

void World::setScenePath(const std::string& path) {
    if (std::exchange(parts_->scenePath, path) != path) {
        for (const auto& system : systems_) {
            system->onScenePathChanged();
        }
    }
}

void World::requestScene(std::string path, SceneReader read) {
    parts_->requestedReader = std::move(read);
    parts_->requestedScene = std::move(path);
}

const void* World::lastData(Entity entity, ComponentId component) const {
    if (const void* present = data(entity, component); present != nullptr || valid(entity)) {
        return present;
    }

    const Remains::Component* last = parts_->remains.find(entity, component);
    return last != nullptr ? last->data : nullptr;
}

void World::setEnabled(Entity entity, ComponentId component, bool enabled) {
    if (valid(entity) && data(entity, component) != nullptr && schema_.components[component].switchable) {
        noteWrite(entity, component);
        parts_->stores[component].setEnabled(entity, enabled);
        parts_->initialiser.noteChange(entity, component);
        parts_->activeness.settle(entity, component);
    }
}

void World::setField(Entity entity, ComponentId component, const Field& field, FieldValue value) {
    if (valid(entity) && data(entity, component) != nullptr && value != field.get(data(entity, component))) {
        noteWrite(entity, component);
        field.set(parts_->stores[component].findToWrite(entity), std::move(value));
        markChanged(entity, component);
    }
}

void World::setOutput(Entity entity, ComponentId component, const Field& field, FieldValue value) {
    field.set(parts_->stores[component].findToWrite(entity), std::move(value));
}

void World::setItemField(Entity entity, ComponentId component, ListItem& item, const Field& field,
                         FieldValue value) {
    if (valid(entity) && value != field.get(item.data())) {
        noteWrite(entity, component);
        field.set(item.data(), std::move(value));
        markChanged(entity, component);
        parts_->activeness.settle(entity, component);
    }
}

void World::setItemEnabled(Entity entity, ComponentId component, ListItem& item, bool enabled) {
    if (valid(entity)) {
        noteWrite(entity, component);
        item.enabled = enabled;
        parts_->activeness.settle(entity, component);
    }
}

std::shared_ptr<const Field> World::fieldAt(PathView path, const Value& components) const {
    if (const Field* field = schema_.fieldAt(path)) {
        return {std::shared_ptr<void>(), field};
    }

    const ComponentType* type = path.size() > 3 ? schema_.authored(path[1]) : nullptr;
    const std::size_t depth = type != nullptr && type->isList() ? 4 : 3;
    const Field* group = path.size() > depth ? schema_.fieldAt(path.first(depth)) : nullptr;
    if (group == nullptr || !group->members) {
        return nullptr;
    }

    const Value* siblings = findAt(components, path.subspan(1, depth - 2));
    const auto members = siblings != nullptr ? group->members(*this, *siblings) : nullptr;
    const Field* member = members ? findField(*members, path.subspan(depth)) : nullptr;
    return member != nullptr ? std::shared_ptr<const Field>(members, member) : nullptr;
}

Diagnostics World::advice() const {
    Diagnostics advice;
    for (const auto& system : systems_) {
        system->advise(advice);
    }
    return advice;
}

Diagnostics World::fileProblems() const {
    Diagnostics problems;
    for (const auto& system : systems_) {
        system->check(problems);
    }
    return problems;
}

void World::onFilesChanged(const Names& paths) {
    if (std::ranges::find_first_of(paths, parts_->prefabs.files()) != paths.end()) {
        parts_->prefabs.forget();
    }

    for (const auto& system : systems_) {
        system->onFilesChanged(paths);
    }
}

void World::observe(ComponentId component, ComponentObserver& observer) {
    parts_->stores[component].observe(observer);
    for (Entity entity = firstChild({}); entity; entity = next(entity)) {
        while (parts_->stores[component].tellNext(entity, activeInHierarchy(entity))) {
        }
    }
}

void World::emit(Entity entity, const EventType& event, std::span<const Datum> arguments) {
    for (EventObserver* observer : parts_->eventObservers) {
        observer->onEvent(entity, event, arguments);
    }
}

void World::report(const Diagnostic& diagnostic) {
    parts_->hasReportedErrors |= diagnostic.severity == Severity::Error;

    if (const std::optional<Diagnostic> told = parts_->reportFilter.pass(diagnostic);
        told && services_.report) {
        services_.report(*told);
    }
    if (writeObserver_ != nullptr) {
        writeObserver_->onReported(diagnostic);
    }
}

Doer World::doer() const {
    if (const std::optional<Doer> script = findRunningScript_ ? findRunningScript_() : std::nullopt) {
        return *script;
    }
    const SystemType* system = parts_->pipeline.running();
    return acting_.value_or(system != nullptr ? Doer{Doer::Kind::System, system->name} : Doer());
}

void World::warnCaller(std::string message, std::string fix) {
    Diagnostic warning;
    for (const auto& system : systems_) {
        warning = system->runningLine().value_or(warning);
    }

    warning.severity = Severity::Warning;
    warning.message = std::move(message);
    warning.fix = std::move(fix);
    report(warning);
}

void World::shuffle(std::uint64_t seed) {
    parts_->pipeline.shuffle(seed);
    for (const auto& system : systems_) {
        system->shuffle(seed);
    }
}

void World::refresh() {
    rerunStaleTransforms();
    for (const auto& system : systems_) {
        system->refresh();
    }
}

void World::step(double seconds) {
    ++frame_;
    realFrameSeconds_ = seconds;
    frameSeconds_ = seconds * timeScale_;
    seconds_ += frameSeconds_;
    parts_->reportFilter.beginFrame();
    rerunStaleTransforms();
    parts_->pipeline.run();
    rerunStaleTransforms();
    {
        const auto acting = actAs({Doer::Kind::System, "prefabs"});
        parts_->spawnedInstances.destroyEmptyOnes();
    }

    // What is destroyed during the destroy pass gets its onDestroy only in the next frame.
    parts_->remains.forgetBefore(frame_);

    if (parts_->requestedScene) {
        const std::string path = *std::exchange(parts_->requestedScene, std::nullopt);
        const auto acting = actAs({Doer::Kind::Loading, path});
        replaceScene(*this, path, std::exchange(parts_->requestedReader, {}));
    }
    if (writeObserver_ != nullptr) {
        writeObserver_->onFrameEnded();
    }
}

} // namespace diorama
