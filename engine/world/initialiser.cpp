#include "engine/world/initialiser.h"

#include "assets/asset_cache.h"
#include "engine/world/world.h"

#include "engine/world/fields.h"
#include "engine/world/scope_exit.h"
#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <memory_resource>
#include <ranges>

namespace diorama {

namespace {

/// Each round brings all known readers up to date, so only a cycle needs this many.
constexpr int kMostRounds = 32;

bool feeds(const InitTransform& producer, const InitTransform& consumer) {
    return std::ranges::any_of(producer.outputs, [&](ComponentId output) { return consumer.reads(output); });
}

/// No id begins with a slash, so a name can stand among them.
std::string keyOfName(std::string_view name) {
    return std::string("/").append(name);
}

/// Nor does one end with a slash.
std::string childrenKey(const std::string& id) {
    return id + '/';
}

} // namespace

Initialiser::Initialiser(World& world, std::vector<ComponentStore>& stores, Activeness& activeness,
                         Sharing& sharing)
    : world_(world), schema_(world.schema()), assets_(world.assets()), stores_(stores),
      activeness_(activeness), sharing_(sharing), suggestions_(assets_) {}

void Initialiser::run(Entity entity, const InitTransform& transform) {
    if (const Dependencies::SharedReads* reads = sharing_.shareOutput({entity, &transform})) {
        dependencies_.record({entity, &transform}, *reads);
    } else {
        derive(entity, transform);
    }
}

void Initialiser::derive(Entity entity, const InitTransform& transform) {
    // On the stack, because this runs several times for each entity that is spawned.
    std::array<std::byte, 128> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    std::pmr::vector<void*> components(&memory);
    components.reserve(transform.inputs.size() + transform.outputs.size());

    for (const ComponentId input : transform.inputs) {
        // A transform only reads its inputs.
        if (components.emplace_back(const_cast<void*>(stores_[input].find(entity))) == nullptr &&
            isNeeded(entity, transform, input)) {
            return;
        }
    }
    for (const ComponentId output : transform.outputs) {
        components.push_back(stores_[output].add(entity));
    }

    const std::span<void* const> all(components);
    Diagnostics failures;
    TransformJob job;
    if (!call({entity, &transform}, {world_, entity, assets_, all.first(transform.inputs.size()),
                                     all.last(transform.outputs.size()), failures, job})) {
        removeOutputs(entity, transform);
        return;
    }
    if (failures.empty()) {
        if (transform.isPure) {
            sharing_.offerOutput({entity, &transform}, dependencies_.readsOf({entity, &transform}));
        }
        return;
    }

    for (Diagnostic& failure : failures) {
        if (failure.fix.empty()) {
            failure.fix = suggestAsset(entity, failure.path);
        }
    }
    failures_[{entity, transform.name}] = std::move(failures);
    removeOutputs(entity, transform);
}

bool Initialiser::call(const TransformRun& run, const InitCall& arguments) {
    if (finished_ && finished_->run == run) {
        finished_->outcome(arguments);
        dependencies_.record(run, finished_->reads);
        finished_.reset();
        return true;
    }

    Running running{run.entity, *run.transform, {inputFieldsOf(run.entity, *run.transform)}};
    const std::size_t misses = assets_.misses();
    {
        Names* outerLog = assets_.logReadsTo(&running.reads.files);
        const ScopeExit restore([&, outer = std::exchange(running_, &running)] {
            running_ = outer;
            assets_.logReadsTo(outerLog);
        });
        run.transform->run(arguments);
    }
    dependencies_.record(run, Dependencies::share(std::move(running.reads)));

    if (assets_.misses() != misses) {
        return false;
    }
    if (arguments.job && !assets_.waits()) {
        jobs_.start(run, std::move(arguments.job), *assets_.store());
        return false;
    }
    if (arguments.job) {
        runJob(arguments.job)(arguments);
    }
    return true;
}

void Initialiser::release(Entity entity, const InitTransform& transform) {
    failures_.erase({entity, transform.name});
    dependencies_.forget({entity, &transform});
    jobs_.cancel({entity, &transform});
    removeOutputs(entity, transform);
}

void Initialiser::rerunDownstream(Entity entity, const std::function<bool(const InitTransform&)>& isStale) {
    const Recipe& current = world_.recipe(entity);

    // On the stack, since scripts change fields in every frame.
    std::array<std::byte, 256> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    std::pmr::vector<const InitTransform*> stale(&memory);
    for (const InitTransform* transform : current.transforms) {
        const auto feedsIt = [&](const InitTransform* earlier) { return feeds(*earlier, *transform); };
        if (isStale(*transform) || std::ranges::any_of(stale, feedsIt)) {
            stale.push_back(transform);
        }
    }
    if (stale.empty()) {
        return;
    }

    const auto unchanged = [&] { return world_.valid(entity) && &world_.recipe(entity) == &current; };
    for (const InitTransform* transform : stale | std::views::reverse) {
        if (unchanged()) {
            release(entity, *transform);
        }
    }
    for (const InitTransform* transform : stale) {
        if (unchanged()) {
            run(entity, *transform);
        }
    }
    for (const InitTransform* transform : stale) {
        for (const ComponentId output : transform->outputs) {
            if (!unchanged()) {
                return;
            }

            // An authored output was there all along, so its observers hear of a change.
            if (stores_[output].isAnnounced(entity)) {
                stores_[output].notifyChanged(entity);
            } else {
                stores_[output].announce(entity);
            }
            noteChange(entity, output);
            activeness_.settle(entity, output);
        }
    }
}

void Initialiser::followChange(Entity entity, ComponentId component) {
    noteChange(entity, component);
    if (std::ranges::count(world_.recipe(entity).inputs, component) == 0) {
        return;
    }

    const auto isStale = [&](const InitTransform& transform) {
        return isAffected(entity, transform, component);
    };
    if (std::ranges::any_of(world_.recipe(entity).transforms,
                            [&](const InitTransform* each) { return isStale(*each); })) {
        rerunDownstream(entity, std::cref(isStale));
    }
}

bool Initialiser::isAffected(Entity entity, const InitTransform& transform, ComponentId changed) const {
    if (std::ranges::count(transform.inputFields, changed, &InputField::component) == 0) {
        return transform.reads(changed);
    }

    const Dependencies::SharedReads reads = dependencies_.readsOf({entity, &transform});
    return reads == nullptr || reads->fields != inputFieldsOf(entity, transform);
}

std::vector<FieldValue> Initialiser::inputFieldsOf(Entity entity, const InitTransform& transform) const {
    std::vector<FieldValue> values;
    for (const auto& [component, name] : transform.inputFields) {
        const void* data = stores_[component].find(entity);
        values.push_back(data != nullptr ? schema_.components[component].field(name)->get(data)
                                         : FieldValue());
    }
    return values;
}

void Initialiser::rerunStale() {
    const std::set<TransformRun>& stale = dependencies_.stale();
    if (stale.empty() || running_ != nullptr || std::exchange(isRerunningStale_, true)) {
        return;
    }
    const ScopeExit done([&] { isRerunningStale_ = false; });

    for (int round = 0; round < kMostRounds && !stale.empty(); ++round) {
        for (const Entity entity : dependencies_.affectedInOrder(world_)) {
            rerunDownstream(entity, [&](const InitTransform& transform) {
                return stale.contains({entity, &transform});
            });
        }
    }

    while (!stale.empty()) {
        failInCycle(*stale.begin());
    }
}

void Initialiser::failInCycle(TransformRun run) {
    const Dependencies::SharedReads reads = dependencies_.readsOf(run);
    release(run.entity, *run.transform);
    if (!world_.valid(run.entity)) {
        return;
    }

    // It runs again once any of the others has changed.
    dependencies_.record(run, reads);
    failures_[{run.entity, run.transform->name}] = {
        {.path = {"policies"},
         .message =
             fmt::format("the init transform '{}' reads what another entity derives from its own result",
                         run.transform->name),
         .fix = "have one of them read an authored field"}};
    if (world_.frame() > 0) {
        world_.report(failuresOf(run.entity).back());
    }
}

Diagnostics Initialiser::failuresOf(Entity entity) const {
    Diagnostics found;
    for (auto entry = failures_.lower_bound({entity, {}}); entry != failures_.end(); ++entry) {
        const Entity owner = entry->first.first;
        if (entity && owner != entity) {
            break;
        }

        for (Diagnostic failure : entry->second) {
            failure.entity = world_.id(owner);
            failure.entityName = world_.name(owner);
            found.push_back(std::move(failure));
        }
    }
    return found;
}

bool Initialiser::retryFailures() {
    std::set<Entity> failed;
    for (const auto& [key, failure] : failures_) {
        failed.insert(key.first);
    }

    suggestions_.forget();
    sharing_.forgetOutputs();
    for (const Entity entity : failed) {
        rerunDownstream(entity, [&](const InitTransform& transform) {
            return state(entity, transform) == InitState::Failed;
        });
    }
    rerunStale();
    return !failed.empty();
}

bool Initialiser::takeAssetChanges() {
    auto finished = jobs_.takeFinished();
    for (auto& [run, outcome] : finished) {
        // Taking in another may have made it stale, or started it again.
        if (dependencies_.stale().contains(run) || jobs_.isRunning(run)) {
            continue;
        }

        finished_ = Finished{run, std::move(outcome), dependencies_.readsOf(run)};
        rerunDownstream(run.entity, [wanted = run.transform](const InitTransform& transform) {
            return &transform == wanted;
        });
        finished_.reset();
    }

    const Names paths = assets_.takeChanges();
    if (!paths.empty()) {
        suggestions_.forget();
        sharing_.forgetOutputs();
        dependencies_.noteFileChanges(paths);
    }
    rerunStale();
    return !paths.empty() || !finished.empty();
}

void Initialiser::noteRead(const std::string& id, std::optional<ComponentId> component) {
    if (running_ == nullptr || id.empty()) {
        return;
    }

    // Its own outputs would count as changes to all of its own entity.
    if (id != world_.id(running_->entity) || (component && !isDeclared(*component, nullptr))) {
        running_->reads.entities.try_emplace({id, component});
    }
}

void Initialiser::noteRead(Entity entity, ComponentId component, const Field* field) {
    // What is derived counts as a whole, so that a cycle is an error whatever its values are.
    if (field != nullptr && schema_.components[component].derived) {
        noteRead(world_.id(entity), component);
    } else if (running_ != nullptr && world_.exists(entity) &&
               (entity != running_->entity || !isDeclared(component, field))) {
        const EntityRead read{world_.id(entity), component,
                              field != nullptr ? EntityRead::Extent::OneField : EntityRead::Extent::Presence,
                              field};
        running_->reads.entities.try_emplace(read, valueOf(entity, read));
    }
}

bool Initialiser::isDeclared(ComponentId component, const Field* field) const {
    const InitTransform& transform = running_->transform;
    const auto isIt = [&](const InputField& input) {
        return input.component == component && input.field == field->name;
    };
    const bool readsAll =
        field == nullptr || std::ranges::count(transform.inputFields, component, &InputField::component) == 0;
    return std::ranges::count(transform.outputs, component) > 0 ||
           (transform.reads(component) && (readsAll || std::ranges::any_of(transform.inputFields, isIt)));
}

FieldValue Initialiser::valueOf(Entity entity, const EntityRead& read) const {
    const void* data = world_.data(entity, *read.component);
    return data != nullptr && read.field != nullptr ? read.field->get(data) : FieldValue(data != nullptr);
}

void Initialiser::noteSearch(std::string_view name) {
    if (running_ != nullptr) {
        noteRead(keyOfName(name), {});
    }
}

void Initialiser::noteChildrenRead(Entity parent) {
    if (running_ != nullptr) {
        noteRead(childrenKey(world_.id(parent)), {});
    }
}

void Initialiser::noteChange(Entity entity, std::optional<ComponentId> component) {
    if (dependencies_.hasEntityReaders()) {
        dependencies_.noteEntityChange(world_.id(entity), component,
                                       [&](const EntityRead& read) { return valueOf(entity, read); });
    }
}

void Initialiser::noteTreeChange(Entity entity) {
    if (dependencies_.hasEntityReaders()) {
        dependencies_.noteEntityChange(world_.id(entity), {});
        dependencies_.noteEntityChange(keyOfName(world_.name(entity)), {});
        dependencies_.noteEntityChange(childrenKey(world_.id(world_.parent(entity))), {});
    }
}

InitState Initialiser::state(Entity entity, const InitTransform& transform) const {
    if (failures_.contains({entity, transform.name})) {
        return InitState::Failed;
    }

    const auto present = [&](ComponentId component) {
        return stores_[component].has(entity) || !isNeeded(entity, transform, component);
    };
    return std::ranges::all_of(transform.inputs, present) && std::ranges::all_of(transform.outputs, present)
               ? InitState::Ready
               : InitState::Pending;
}

bool Initialiser::isNeeded(Entity entity, const InitTransform& transform, ComponentId component) const {
    return std::ranges::count(transform.optionalInputs, component) == 0 ||
           world_.recipe(entity).has(component);
}

void Initialiser::removeOutputs(Entity entity, const InitTransform& transform) {
    for (const ComponentId output : transform.outputs | std::views::reverse) {
        if (schema_.components[output].derived) {
            stores_[output].remove(entity);
        }
    }
}

std::string Initialiser::suggestAsset(Entity entity, const Path& path) {
    const Field* field = schema_.fieldAt(path);
    if (field == nullptr || !field->asset) {
        return {};
    }

    const ComponentType& type = *schema_.authored(path[1]);
    const void* component = stores_[type.id].find(entity);
    if (component == nullptr) {
        return {};
    }
    if (type.isList()) {
        const auto& items = static_cast<const ItemList*>(component)->items;
        component = (*std::ranges::find(items, path[2], &ListItem::key))->data();
    }

    const Value fields = Value::object(readFields(type, component, true));
    const Value* written = findAt(fields, PathView(path).subspan(type.isList() ? 3 : 2));
    return written != nullptr ? suggestions_.suggest(*field->asset, std::string(written->text())) : "";
}

} // namespace diorama
