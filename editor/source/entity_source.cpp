#include "editor/source/entity_source.h"

namespace diorama {

SourcedValue EntitySource::valueAt(std::string_view id, const Path& path) const {
    const SceneEntity entity = authored(id);
    if (const std::optional<Value> value = entity.get(path); value && !value->isNull()) {
        return {*value, Origin::Set};
    }

    const std::shared_ptr<const Field> field = world().fieldAt(path, entity.components);
    if (field != nullptr && field->standIn) {
        return {field->standIn(world(), world().find(id))};
    }
    return {field != nullptr ? field->encode(field->initial) : Value()};
}

void EntitySource::select(Ids ids) {
    std::erase_if(ids, [&](const std::string& id) { return !world().find(id); });
    if (ids != selection_) {
        selection_ = std::move(ids);
        Q_EMIT selectionChanged();
    }
}

} // namespace diorama
