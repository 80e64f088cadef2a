#pragma once

#include "engine/schema/descriptions.h"
#include <map>
#include <set>
#include <unordered_map>

namespace diorama {

/// One init transform on one entity.
struct TransformRun {
    Entity entity;
    const InitTransform* transform = nullptr;

    auto operator<=>(const TransformRun&) const = default;
};

/// Something of an entity that was read.
struct EntityRead {
    /// The entity's id, which may be nobody's yet.
    std::string id;

    /// With none, anything of it.
    std::optional<ComponentId> component;

    /// How much of that component.
    enum class Extent : unsigned char { Whole, Presence, OneField };
    Extent extent = Extent::Whole;
    const Field* field = nullptr;

    auto operator<=>(const EntityRead&) const = default;
};

/// What a run read, beyond the components that its transform names as a whole.
struct TransformReads {
    /// One for each of the transform's `inputFields`.
    std::vector<FieldValue> fields;
    Names files;
    /// Each with the value that it had, unless all of a component was read.
    std::map<EntityRead, FieldValue> entities;
};

/// The one record of what a World's init transforms depend on, and of which are therefore stale.
class Dependencies {
public:
    /// Null for a run that read nothing more. Runs that share their output share these too.
    using SharedReads = std::shared_ptr<const TransformReads>;

    static SharedReads share(TransformReads reads);
    void record(const TransformRun& run, const SharedReads& reads);
    void forget(const TransformRun& run);

    SharedReads readsOf(const TransformRun& run) const;

    bool hasEntityReaders() const { return !readers_.empty(); }
    void noteEntityChange(const std::string& id, std::optional<ComponentId> component,
                          const std::function<FieldValue(const EntityRead&)>& valueNow = {});
    void noteFileChanges(const Names& paths);

    const std::set<TransformRun>& stale() const { return stale_; }

    /// The stale entities and all that read them in turn, each after those that it reads.
    std::vector<Entity> affectedInOrder(const World& world) const;

private:
    struct Hash {
        std::size_t operator()(const TransformRun& run) const {
            return std::hash<const void*>()(run.transform) + run.entity.index;
        }
    };

    std::unordered_map<TransformRun, SharedReads, Hash> reads_;

    /// By the id of the entity that they read.
    std::map<std::string, std::set<std::pair<TransformRun, EntityRead>>> readers_;
    std::set<TransformRun> stale_;
};

} // namespace diorama
