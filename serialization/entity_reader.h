#pragma once

#include "engine/scene/scene_entity.h"
#include "engine/schema/recent_cache.h"
#include "engine/schema/schema.h"

namespace diorama {

/// An item of "entities" as it was written, before its id and its parent are known to be usable.
struct WrittenEntity {
    /// Its id is the one that it asks for, as text.
    SceneEntity entity;

    /// Null unless an id was given that is not text which can be one.
    Value oddId;
    Value parent;

    /// Set, in place of all else, for an item that is no object.
    std::optional<Value> stray;
};

/// Turns items into entities, in the Schema's spelling. It needs no other item, so each thread can have one.
class EntityReader {
public:
    explicit EntityReader(const Schema& schema) : schema_(schema) {}

    void read(const Value& item);

    /// Those that were read and not yet removed from here.
    std::vector<WrittenEntity>& entities() { return entities_; }

    /// They are freed with the next reading, since a thread is slow to free what another has allocated.
    void clearValuesOf(SceneEntity& entity) {
        cleared_.emplace_back(std::exchange(entity.policies, {}), std::exchange(entity.components, {}));
    }

    bool hasRespelt() const { return hasRespelt_; }

private:
    struct KnownPolicies {
        Value written;
        PolicyList policies;
    };

    /// A quick test, which most entities pass, that nothing needs another spelling.
    bool isPlainlySpelt(const Value& item);
    bool isWellSpelt(const Member& component);
    const PolicyList* findPolicies(const Value& written) const;

    void readObject(const Value& item);
    bool adoptPolicies(SceneEntity& entity, const Value& written);

    const Schema& schema_;
    std::vector<WrittenEntity> entities_;
    std::vector<std::pair<PolicyList, Value>> cleared_;

    /// These two hold only what is spelt as the Schema has it.
    RecentCache<KnownPolicies, 4> policies_;
    RecentCache<Member, 7> wellSpelt_;
    bool hasRespelt_ = false;
};

} // namespace diorama
