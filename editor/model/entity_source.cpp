#include "editor/model/entity_source.h"
#include "engine/history/inquiry.h"
#include "engine/world/snapshot.h"

namespace diorama {

SourcedValue EntitySource::valueAt(std::string_view id, const Path& path) const {
    const SceneEntity entity = authored(id);
    std::optional<Value> value = entity.get(path);

    // While edits become keys, they start from the pose that is shown. Only the scene has the keys of a
    // list's items.
    if (const auto field = rewriter_ ? world().fieldAt(path, entity.components) : nullptr;
        field && !field->parts && field->type != FieldType::Table && field->type != FieldType::Group) {
        value = authoredFormOf(world(), world().find(id)).get(path);
    }
    const SceneEntity instance = isMemberId(id) && !isPlaying() ? authored(instanceIdOf(id)) : SceneEntity();
    const Value override = instance.extras[kOverridesKey][memberKeyOf(id)];
    if (const Value* own = findAt(override, path); own != nullptr && !own->isNull()) {
        return {value.value_or(*own), Origin::Overridden};
    }
    if (value && !value->isNull()) {
        return {*value, prefabOf(instance).empty() ? Origin::Set : Origin::FromPrefab};
    }

    const std::shared_ptr<const Field> field = world().fieldAt(path, entity.components);
    if (field != nullptr && field->standIn) {
        return {field->standIn(world(), world().find(id))};
    }
    return {field != nullptr ? field->encode(field->initial) : Value()};
}

std::optional<Inquiry> EntitySource::inquiry() const {
    return std::nullopt;
}

void EntitySource::select(Ids ids) {
    std::erase_if(ids, [&](const std::string& id) { return !world().find(id); });
    if (ids != selection_) {
        selection_ = std::move(ids);
        Q_EMIT selectionChanged();
    }
}

} // namespace diorama
