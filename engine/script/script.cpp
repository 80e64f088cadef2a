#include "engine/script/script.h"

#include "engine/script/scripts.h"
#include <utility>

namespace diorama {

void Script::onEvent(const EventType& event, std::span<const Datum> /*arguments*/) {
    if (event.name == "onBeginRender") {
        onBeginRender();
    } else if (event.name == "onEndRender") {
        onEndRender();
    }
}

World& Script::world() const {
    return scripts_->world();
}

void Script::setEnabled(bool enabled) {
    if (!dead_ && item_->enabled != enabled && !(failing_ && enabled)) {
        world().noteWrite(entity_, scripts_->component());
        item_->enabled = enabled;
        scripts_->settle(*this);
    }
}

void Script::destroy() {
    scripts_->destroy(*this);
}

Value Script::properties() {
    Value present = slot().properties;
    for (const Field& property : *type_->properties) {
        const std::optional<FieldValue> value = read(property);
        if (value && *value != property.decodeOrDefault(present[property.name])) {
            present = present.with(property.name, property.encode(*value));
        }
    }
    return present;
}

void Script::setProperties(const Value& wanted) {
    const Value present = properties();
    item_->value.properties = wanted;

    for (const Field& property : *type_->properties) {
        if (wanted[property.name] != present[property.name]) {
            write(property, property.decodeOrDefault(wanted[property.name]));
        }
    }
}

void Script::fail(Diagnostic fault) {
    fault.entity = dead_ ? lastLabel_ : world().id(entity_);
    fault.entityName = dead_ ? lastLabel_ : world().name(entity_);
    world().report(fault);

    item_->stoppedBy = fault.placedExplanation();

    // Its onDisable must not turn it on again, or it would fail in every frame.
    const bool wasFailing = std::exchange(failing_, true);
    setEnabled(false);
    failing_ = wasFailing;
}

} // namespace diorama
