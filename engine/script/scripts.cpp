#include "engine/script/scripts.h"

#include "engine/script/lua/lua_system.h"
#include "engine/script/native_script.h"
#include "engine/world/entity_budget.h"
#include "engine/world/spawn.h"

#include <algorithm>
#include <chrono>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace diorama {
namespace {

/// Scripts that add scripts in onStart could otherwise keep one frame going for ever.
constexpr std::chrono::seconds kLongestChainOfStarts(3);

bool defines(const Script& script, Callback callback) {
    return script.type().callbacks[static_cast<std::size_t>(callback)];
}

bool anyScript(const Script& /*script*/) {
    return true;
}

} // namespace

template <class Call>
void Scripts::guard(Script& script, Call call) {
    try {
        call();
    } catch (const std::exception& error) {
        script.fail({.file = script.slot().source, .message = error.what()});
    }
}

template <class Call>
void Scripts::send(Script& script, Callback callback, Call call) {
    if (defines(script, callback)) {
        guard(script, [&] { std::invoke(call, script); });
    }
}

template <class Test, class Visit>
void Scripts::forEachOn(Entity entity, Test wanted, Visit visit) {
    const std::size_t first = visits_.size();
    for (const std::unique_ptr<Script>& script : on(entity)) {
        if (wanted(*script)) {
            visits_.push_back(script.get());
        }
    }

    const std::size_t end = visits_.size();
    for (std::size_t i = first; i < end; ++i) {
        visit(*visits_[i]);
    }
    visits_.resize(first);
}

Scripts::Scripts(World& world) : world_(world), component_(world.schema().idOf<ListOf<ScriptSlot>>()) {
    if (world.services().plays) {
        world.observe(component_, *this);
        world.observeEvents(*this);
    }
}

Scripts::~Scripts() = default;

ScriptClass* Scripts::classOf(const std::string& source) {
    return source.starts_with(kNativePrefix) ? findNativeScript(world_.schema(), source)
                                             : &world_.system<LuaSystem>()->classOf(source);
}

std::span<const std::unique_ptr<Script>> Scripts::on(Entity entity) const {
    const bool hasAny = entity.index < byEntity_.size() && world_.data(entity, component_) != nullptr;
    return hasAny ? byEntity_[entity.index] : std::span<const std::unique_ptr<Script>>();
}

Result<Script*> Scripts::add(Entity entity, const std::string& source, const Value& properties) {
    if (!world_.valid(entity)) {
        return nullptr;
    }

    const ScriptClass* type = classOf(source);
    if (type == nullptr || !type->properties) {
        return failure("{}", type == nullptr ? "there is no script '" + source + "'"
                                             : type->fault->placedExplanation());
    }

    const Value fields = Value::object({{"source", source}, {"properties", properties}});
    const Value components = Value::object({{"script", Value::list({fields})}});
    if (Result<void> checked = checkData(world_, {.policies = {"script"}, .components = components});
        !checked) {
        return tl::unexpected(checked.error());
    }

    const std::size_t bytes = EntityBudget::kBytesPerPart + memoryOf(fields);
    if (Result<void> room = world_.entityBudget().checkRoomFor(bytes); !room) {
        return tl::unexpected(room.error());
    }

    if (world_.data(entity, component_) == nullptr) {
        Names policies = world_.recipe(entity).listed;
        policies.emplace_back("script");
        world_.compose(entity, policies, {});
    }

    const auto item = std::static_pointer_cast<Item<ScriptSlot>>(world_.addItem(entity, component_, fields));
    Script* script = item ? item->value.running : nullptr;
    if (script != nullptr) {
        script->chargedBytes_ = static_cast<std::uint32_t>(bytes);
        world_.entityBudget().charge(entity, script->chargedBytes_);
        settle(*script);
    }
    return script;
}

void Scripts::destroy(Script& script) {
    if (!script.dead_) {
        retire(script);
        world_.entityBudget().charge(script.entity_, -static_cast<std::ptrdiff_t>(script.chargedBytes_));
        world_.removeItem(script.entity_, component_, *script.item_);
        turnOff(script);
    }
}

void Scripts::settle(Script& script) {
    const auto running = [&] { return !script.dead_ && world_.activeInHierarchy(script.entity_); };

    if (running() && !script.awake_) {
        script.awake_ = true;
        send(script, Callback::Awake, &Script::onAwake);
    }

    if (!running() || !script.enabled()) {
        turnOff(script);
    } else if (!script.on_) {
        script.on_ = true;
        script.item_->stoppedBy.clear();
        requeue(script);
        send(script, Callback::Enable, &Script::onEnable);
    }
}

void Scripts::startPass() {
    const auto start = [&](Script& script) {
        script.started_ = true;
        requeue(script);
        send(script, Callback::Start, &Script::onStart);
    };
    toStart_.pass(shuffler_, start);

    const auto deadline = std::chrono::steady_clock::now() + kLongestChainOfStarts;
    const auto isLate = [&] { return std::chrono::steady_clock::now() > deadline; };
    while (!toStart_.members().empty() && !isLate()) {
        toStart_.pass(shuffler_, [&](Script& script) {
            if (!isLate()) {
                start(script);
            }
        });
    }

    // There may be very many left, and one error says it all.
    bool hasReported = false;
    toStart_.pass(shuffler_, [&](Script& script) {
        if (std::exchange(hasReported, true)) {
            script.setEnabled(false);
        } else {
            script.fail({.file = script.slot().source,
                         .message = "scripts kept starting more scripts for 3 seconds, so those that were "
                                    "still waiting are disabled"});
        }
    });
}

void Scripts::updatePass() {
    world_.system<LuaSystem>()->advanceTimers();
    toUpdate_.pass(shuffler_,
                   [&](Script& script) { guard(script, [&] { script.onUpdate(world_.frameSeconds()); }); });
}

void Scripts::lateUpdatePass() {
    toLateUpdate_.pass(shuffler_, [&](Script& script) {
        guard(script, [&] { script.onLateUpdate(world_.frameSeconds()); });
    });
}

void Scripts::destroyPass() {
    std::vector<std::unique_ptr<Script>> going = std::exchange(doomed_, {});
    if (shuffler_) {
        std::ranges::shuffle(going, *shuffler_);
    }

    for (const std::unique_ptr<Script>& script : going) {
        send(*script, Callback::Destroy, &Script::onDestroy);
    }
}

std::span<Script* const> Scripts::queued(Callback callback) const {
    if (callback == Callback::Start) {
        return toStart_.members();
    }
    return callback == Callback::Update ? toUpdate_.members() : toLateUpdate_.members();
}

void Scripts::onFilesChanged(const Names& paths) {
    const std::vector<const ScriptClass*> reloaded = world_.system<LuaSystem>()->reload(paths);
    if (reloaded.empty()) {
        return;
    }

    std::vector<Entity> scripted;
    for (Entity entity = world_.firstChild({}); entity; entity = world_.next(entity)) {
        if (world_.data(entity, component_) != nullptr) {
            scripted.push_back(entity);
        }
    }

    const auto isRenewed = [&](const Script& script) {
        return !script.type_->fault && std::ranges::count(reloaded, script.type_) > 0;
    };
    for (const Entity entity : scripted) {
        world_.noteWrite(entity, component_);
        world_.markChanged(entity, component_);

        // A script that an error had stopped gets another chance with its new code.
        forEachOn(entity, isRenewed, [&](Script& script) {
            script.item_->enabled |= !std::exchange(script.item_->stoppedBy, {}).empty();
            requeue(script);
        });
        onItemsUnsettled(entity);
    }
}

void Scripts::onItemAdded(Entity entity) {
    if (std::unique_ptr<Script> script = instantiate(entity, world_.items(entity, component_).back())) {
        byEntity_[entity.index].push_back(std::move(script));
    }
}

void Scripts::onItemsUnsettled(Entity entity) {
    if (world_.valid(entity)) {
        forEachOn(entity, anyScript, [&](Script& script) { settle(script); });
    } else {
        onRemoved(entity);
    }
}

void Scripts::onRemoved(Entity entity) {
    if (world_.isDiscarding()) {
        byEntity_[entity.index].clear();
        return;
    }

    while (!on(entity).empty()) {
        Script& script = *on(entity).front();
        retire(script);
        turnOff(script);
    }
}

void Scripts::onEvent(Entity entity, const EventType& event, std::span<const Datum> arguments) {
    if (event.isForAll) {
        hearingAll_.pass(shuffler_,
                         [&](Script& script) { guard(script, [&] { script.onEvent(event, arguments); }); });
        return;
    }

    const auto isOn = [](const Script& script) { return script.on_; };

    forEachOn(entity, isOn, [&](Script& script) {
        if (script.on_) {
            guard(script, [&] { script.onEvent(event, arguments); });
        }
    });
}

void Scripts::match(Entity entity) {
    byEntity_.resize(std::max<std::size_t>(byEntity_.size(), entity.index + 1));
    const auto list = [&] { return static_cast<const ItemList*>(world_.data(entity, component_)); };

    std::unordered_set<std::shared_ptr<ListItem>> listed;
    if (!on(entity).empty()) {
        listed.insert(list()->items.begin(), list()->items.end());
    }
    const auto isOutdated = [&](const Script& script) {
        return !listed.contains(script.item_) || script.source_ != script.slot().source;
    };
    forEachOn(entity, isOutdated, [&](Script& script) {
        retire(script);
        turnOff(script);
    });

    if (!world_.valid(entity) || list() == nullptr) {
        return;
    }

    std::unordered_map<const ListItem*, std::unique_ptr<Script>> before;
    for (std::unique_ptr<Script>& script : std::exchange(byEntity_[entity.index], {})) {
        const ListItem* item = script->item_.get();
        before[item] = std::move(script);
    }

    for (const std::shared_ptr<ListItem>& item : list()->items) {
        const auto known = before.find(item.get());
        if (std::unique_ptr<Script> script =
                known != before.end() ? std::move(known->second) : instantiate(entity, item)) {
            byEntity_[entity.index].push_back(std::move(script));
        }
    }
}

std::unique_ptr<Script> Scripts::instantiate(Entity entity, const std::shared_ptr<ListItem>& item) {
    const auto slot = std::static_pointer_cast<Item<ScriptSlot>>(item);
    ScriptClass* type = classOf(slot->value.source);
    if (type == nullptr || !type->properties) {
        return nullptr;
    }

    std::unique_ptr<Script> script = type->instantiate();
    script->scripts_ = this;
    script->type_ = type;
    script->item_ = slot;
    script->source_ = slot->value.source;
    script->entity_ = entity;
    slot->value.running = script.get();
    script->onCreated();
    return script;
}

void Scripts::retire(Script& script) {
    if (std::exchange(script.dead_, true)) {
        return;
    }

    script.lastLabel_ = world_.label(script.entity_);
    script.item_->value.running = nullptr;

    std::vector<std::unique_ptr<Script>>& siblings = byEntity_[script.entity_.index];
    const auto owner = std::ranges::find(siblings, &script, &std::unique_ptr<Script>::get);
    doomed_.push_back(std::move(*owner));
    siblings.erase(owner);
}

void Scripts::turnOff(Script& script) {
    if (std::exchange(script.on_, false)) {
        requeue(script);
        send(script, Callback::Disable, &Script::onDisable);
    }
}

void Scripts::requeue(Script& script) {
    const bool updates = script.on_ && script.started_;

    toStart_.setMember(script, script.on_ && !script.started_);
    hearingAll_.setMember(script, updates && script.type().hearsAll);
    toUpdate_.setMember(script, updates && defines(script, Callback::Update));
    toLateUpdate_.setMember(script, updates && defines(script, Callback::LateUpdate));
}

} // namespace diorama
