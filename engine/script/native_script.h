#pragma once

#include "engine/schema/describe.h"
#include "engine/script/script.h"

namespace diorama {

inline constexpr std::string_view kNativePrefix = "native:";

/// The base of a script written in C++. Its properties are members, which `describeScript` names.
class NativeScript : public Script {
protected:
    void onCreated() override;
    std::optional<FieldValue> read(const Field& property) override {
        return property.get(dynamic_cast<void*>(this));
    }
    void write(const Field& property, const FieldValue& value) override {
        property.set(dynamic_cast<void*>(this), value);
    }
};

class NativeClass final : public ScriptClass {
public:
    std::unique_ptr<Script> instantiate() override { return make(); }

    std::unique_ptr<Script> (*make)() = nullptr;
};

/// Adds a class under the source "native:<name>", and returns where to describe its properties.
Fields& addNativeScript(Schema& schema, const std::string& name, Callbacks callbacks, bool hearsAll,
                        std::unique_ptr<Script> (*make)());
ScriptClass* findNativeScript(const Schema& schema, const std::string& source);
Names nativeScriptSources(const Schema& schema);

/// Lets scenes name a NativeScript as the source "native:<name>".
template <class T>
FieldsBuilder<T> describeScript(Schema& schema, const std::string& name) {
    const auto isOwn = []<class Owner, class Method>(Method Owner::*) {
        return !std::is_same_v<Owner, Script>;
    };
    const std::array overridden{isOwn(&T::onAwake),  isOwn(&T::onEnable),     isOwn(&T::onStart),
                                isOwn(&T::onUpdate), isOwn(&T::onLateUpdate), isOwn(&T::onDisable),
                                isOwn(&T::onDestroy)};

    Callbacks callbacks;
    for (std::size_t i = 0; i < overridden.size(); ++i) {
        callbacks[i] = overridden[i];
    }
    return FieldsBuilder<T>(
        addNativeScript(schema, name, callbacks, isOwn(&T::onEvent),
                        []() -> std::unique_ptr<Script> { return std::make_unique<T>(); }));
}

} // namespace diorama
