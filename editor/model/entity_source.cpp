#include "editor/model/entity_source.h"
#include "engine/history/inquiry.h"
#include "engine/world/snapshot.h"

namespace diorama {

namespace {

/// Gives each id its entity. Those that `entities` has right already need no search.
void findAgain(const World& world, const Ids& ids, std::vector<Entity>& entities) {
    constexpr std::size_t kLookAhead = 8;
    entities.resize(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!world.exists(entities[i]) || world.id(entities[i]) != ids[i]) {
            world.prefetch(ids[std::min(i + kLookAhead, ids.size() - 1)]);
            entities[i] = world.find(ids[i]);
        }
    }
}

} // namespace

EntitySource::EntitySource() {
    // These come before anyone else's connections.
    connect(this, &EntitySource::edited, this, [this] { mayHaveOtherEntities_ = true; });
    connect(this, &EntitySource::reset, this, [this] { mayHaveOtherEntities_ = true; });
}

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

const std::shared_ptr<const Ids>& EntitySource::sharedSelection() const {
    if (!sharedSelection_) {
        sharedSelection_ = std::make_shared<const Ids>(selection_);
    }
    return sharedSelection_;
}

std::span<const Entity> EntitySource::selectedEntities() const {
    if (std::exchange(mayHaveOtherEntities_, false)) {
        findAgain(world(), selection_, selectedEntities_);
    }
    return selectedEntities_;
}

void EntitySource::select(Ids ids) {
    findAgain(world(), ids, selectedEntities_);
    mayHaveOtherEntities_ = false;
    if (std::ranges::count(selectedEntities_, Entity()) > 0) {
        Ids existing;
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (selectedEntities_[i]) {
                existing.push_back(std::move(ids[i]));
            }
        }
        ids = std::move(existing);
        std::erase(selectedEntities_, Entity());
    }

    if (ids != selection_) {
        selection_ = std::move(ids);
        sharedSelection_.reset();
        Q_EMIT selectionChanged();
    }
}

} // namespace diorama
