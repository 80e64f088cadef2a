#pragma once

#include "engine/schema/datum.h"
#include "engine/schema/descriptions.h"

#include <array>
#include <bitset>

namespace diorama {

enum class Callback : unsigned char { Awake, Enable, Start, Update, LateUpdate, Disable, Destroy };

inline constexpr std::array kCallbackNames{"onAwake",      "onEnable",  "onStart",  "onUpdate",
                                           "onLateUpdate", "onDisable", "onDestroy"};

using Callbacks = std::bitset<kCallbackNames.size()>;

class Script;
class Scripts;

/// An item of the component `script`.
struct ScriptSlot {
    std::string source;
    /// As they were written. Once it runs, the script has their present values.
    Value properties;
    Script* running = nullptr;
};

/// What all scripts with one source share.
class ScriptClass {
public:
    virtual ~ScriptClass() = default;

    virtual std::unique_ptr<Script> instantiate() = 0;

    /// Null until it has loaded.
    std::shared_ptr<const Fields> properties;
    /// Its scripts get only these, and join only their queues.
    Callbacks callbacks;

    /// Whether they may have a callback for an event that goes to all.
    bool hearsAll = false;

    /// Why it did not load, the last time that it was read.
    std::optional<Diagnostic> fault;
    Diagnostics warnings;
};

/// One running script, in any language. docs/scripting.md has the rules of its callbacks.
/// A callback that throws is reported, and its script is disabled.
class Script {
public:
    Script() = default;
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    virtual ~Script() = default;

    virtual void onAwake() {}
    virtual void onEnable() {}
    virtual void onStart() {}
    virtual void onUpdate(double /*seconds*/) {}
    virtual void onLateUpdate(double /*seconds*/) {}
    virtual void onDisable() {}
    virtual void onDestroy() {}
    virtual void onBeginRender() {}
    virtual void onEndRender() {}

    /// Whatever a feature announces on its entity while it is on. This one passes on the two above.
    virtual void onEvent(const EventType& event, std::span<const Datum> arguments);

    World& world() const;
    Entity entity() const { return entity_; }
    const ScriptClass& type() const { return *type_; }
    const ScriptSlot& slot() const { return item_->value; }

    /// False once it is destroyed.
    bool valid() const { return !dead_; }
    bool enabled() const { return item_->enabled; }
    void setEnabled(bool enabled);
    void destroy();

    /// The written properties, with the present value of each declared one that is not at its default.
    Value properties();
    /// Takes those that differ from `properties()`.
    void setProperties(const Value& wanted);

protected:
    /// Once it knows its entity and its slot. The rest of the scene may not be built yet.
    virtual void onCreated() {}

    /// Null for a value that the property could not be saved with.
    virtual std::optional<FieldValue> read(const Field& property) = 0;
    virtual void write(const Field& property, const FieldValue& value) = 0;

    /// Reports an error as this script's, and disables it.
    void fail(Diagnostic fault);

private:
    friend class Scripts;
    friend class ScriptQueue;

    /// Its place in one ScriptQueue.
    struct Seat {
        std::uint32_t index = UINT32_MAX;
        std::uint64_t since = 0;
    };

    Scripts* scripts_ = nullptr;
    ScriptClass* type_ = nullptr;
    std::shared_ptr<Item<ScriptSlot>> item_;
    Entity entity_;
    std::array<Seat, 4> seats_;

    /// The slot may come to name another, which ends this one.
    std::string source_;
    /// For errors in onDestroy, when the entity is gone.
    std::string lastLabel_;
    /// What adding it has charged to its entity.
    std::uint32_t chargedBytes_ = 0;

    bool awake_ = false;
    bool on_ = false;
    bool started_ = false;
    bool dead_ = false;

    bool failing_ = false;
};

} // namespace diorama
