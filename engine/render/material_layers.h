#pragma once

#include "engine/render/components.h"
#include "engine/schema/descriptions.h"
#include <map>

namespace diorama {

/// The fields of a material, with the images that they name.
struct MaterialChanges {
    /// A fault names the field.
    static InitResult<MaterialChanges> load(AssetCache& assets, const Material& fields);

    PbrMaterial appliedTo(PbrMaterial material) const;

    /// Whether it sets anything that entities which are drawn together cannot each have for themselves.
    bool needsOwnMaterial() const;

    Material fields;
    std::array<std::shared_ptr<const Image>, kCoreMapSlots> images;
    std::shared_ptr<const SurfaceFunction> function;
};

/// What an entity puts in the place of its model's materials.
class MaterialLayers {
public:
    using Shared = std::shared_ptr<const PbrMaterial>;

    /// The file of that slot, or else the one for all, or else the model's own; with the entity's changes.
    const Shared& resolve(const Shared& own) const;

    Shared file;
    std::map<std::string, Shared> slots;
    std::optional<MaterialChanges> changes;

private:
    /// By what the changes were applied to.
    mutable std::map<Shared, Shared> changed_;
};

} // namespace diorama
