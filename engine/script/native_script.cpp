#include "engine/script/native_script.h"

#include <map>

namespace diorama {
namespace {

struct NativeScripts {
    std::map<std::string, std::shared_ptr<NativeClass>> bySource;
};

} // namespace

void NativeScript::onCreated() {
    for (const Field& property : *type().properties) {
        write(property, property.decodeOrDefault(slot().properties[property.name]));
    }
}

Fields& addNativeScript(Schema& schema, const std::string& name, Callbacks callbacks, bool hearsAll,
                        std::unique_ptr<Script> (*make)()) {
    const auto properties = std::make_shared<Fields>();
    const auto type = std::make_shared<NativeClass>();
    type->properties = properties;
    type->callbacks = callbacks;
    type->hearsAll = hearsAll;
    type->make = make;

    schema.extend<NativeScripts>().bySource[std::string(kNativePrefix) + name] = type;

    // So that the inspector offers it beside the project's files.
    ComponentType& scripts = schema.components[schema.idOf<ListOf<ScriptSlot>>()];
    scripts.fields.front().asset->builtins.push_back(std::string(kNativePrefix) + name);
    return *properties;
}

ScriptClass* findNativeScript(const Schema& schema, const std::string& source) {
    const auto* known = schema.extension<NativeScripts>();
    return known != nullptr && known->bySource.contains(source) ? known->bySource.at(source).get() : nullptr;
}

Names nativeScriptSources(const Schema& schema) {
    Names sources;
    if (const auto* known = schema.extension<NativeScripts>()) {
        for (const auto& [source, type] : known->bySource) {
            sources.push_back(source);
        }
    }
    return sources;
}

} // namespace diorama
