#include "engine/render/material_layers.h"

#include "assets/asset_cache.h"
#include "engine/render/surface_parameters.h"

namespace diorama {
namespace {

const MaterialDetails& detailsOf(const Material& material) {
    static const MaterialDetails kNone;
    return material.details ? *material.details : kNone;
}

/// The fields that take the place of one number each.
constexpr std::array kPlainNumbers{
    std::pair(&MaterialDetails::cutoff, &PbrMaterial::alphaCutoff),
    std::pair(&MaterialDetails::normalScale, &PbrMaterial::normalScale),
    std::pair(&MaterialDetails::transmission, &PbrMaterial::transmission),
    std::pair(&MaterialDetails::thickness, &PbrMaterial::thickness),
    std::pair(&MaterialDetails::ior, &PbrMaterial::ior),
    std::pair(&MaterialDetails::specular, &PbrMaterial::specular),
    std::pair(&MaterialDetails::clearcoat, &PbrMaterial::clearcoat),
    std::pair(&MaterialDetails::clearcoatRoughness, &PbrMaterial::clearcoatRoughness),
    std::pair(&MaterialDetails::sheenRoughness, &PbrMaterial::sheenRoughness),
    std::pair(&MaterialDetails::iridescence, &PbrMaterial::iridescence),
    std::pair(&MaterialDetails::anisotropy, &PbrMaterial::anisotropy)};

} // namespace

InitResult<MaterialChanges> MaterialChanges::load(AssetCache& assets, const Material& fields) {
    const MaterialDetails& details = detailsOf(fields);

    // In the order of MapSlot.
    const std::array maps{std::pair("texture", &fields.texture),
                          std::pair("metallic_roughness_map", &details.metallicRoughnessMap),
                          std::pair("normal_map", &details.normalMap),
                          std::pair("occlusion_map", &details.occlusionMap),
                          std::pair("emission_map", &details.emissionMap)};

    MaterialChanges changes{fields};
    if (details.shader && !details.shader->empty()) {
        auto function = assets.load<SurfaceFunction>(*details.shader, loadSurfaceFunction);
        if (!function) {
            return faultIn("material", "shader", function.error());
        }
        changes.function = std::move(*function);
    }

    for (std::size_t slot = 0; slot < kCoreMapSlots; ++slot) {
        if (const auto& [field, path] = maps.at(slot); *path && !(*path)->empty()) {
            Result<std::shared_ptr<const Image>> image = assets.image(**path);
            if (!image) {
                return faultIn("material", field, image.error());
            }
            changes.images.at(slot) = std::move(*image);
        }
    }
    return changes;
}

PbrMaterial MaterialChanges::appliedTo(PbrMaterial material) const {
    const MaterialDetails& details = detailsOf(fields);
    for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
        Texture& map = material.maps.at(slot);
        if (slot < kCoreMapSlots && images.at(slot)) {
            map = {.image = images.at(slot), .uvTransform = glm::mat3x2(material.tiling)};
        }
        map.uvTransform *= details.tiling.value_or(material.tiling) / material.tiling;
    }
    material.tiling = details.tiling.value_or(material.tiling);

    // A map is multiplied by its factors, so a new one shows as it is unless they are set too.
    const bool hasNewMetal = images[kMetallicRoughnessMap] != nullptr;
    material.metallic = fields.metallic.value_or(hasNewMetal ? 1 : material.metallic);
    material.roughness = fields.roughness.value_or(hasNewMetal ? 1 : material.roughness);
    if (details.emission || images[kEmissionMap]) {
        material.emission = details.emission.value_or(Color()).linear();
    }
    material.emission *= details.emissionStrength.value_or(1);

    if (fields.color) {
        material.color = fields.color->linear();
    }
    const bool hasAlpha =
        (fields.color && material.color.a < 1) || (images[kColorMap] && images[kColorMap]->hasAlpha);
    material.alphaMode = details.alpha.value_or(
        hasAlpha && material.alphaMode == AlphaMode::Opaque ? AlphaMode::Blend : material.alphaMode);

    for (const auto& [field, number] : kPlainNumbers) {
        material.*number = (details.*field).value_or(material.*number);
    }
    if (details.sheen) {
        material.sheenColor = details.sheen->linear();
    }
    material.doubleSided = details.doubleSided.value_or(material.doubleSided);
    material.unlit = fields.unlit.value_or(material.unlit);

    if (function && function != material.function) {
        material.function = function;
        material.parameters = defaultsOf(*function);
    }
    if (material.function) {
        setParameters(*material.function, details.parameters, material.parameters);
    }
    return material;
}

bool MaterialChanges::needsOwnMaterial() const {
    const MaterialDetails& details = detailsOf(fields);
    return std::ranges::count(images, nullptr) < std::ssize(images) || details.tiling || details.emission ||
           details.emissionStrength || details.alpha || details.doubleSided || details.sheen || function ||
           !details.parameters.members().empty() || std::ranges::any_of(kPlainNumbers, [&](const auto& each) {
               return (details.*each.first).has_value();
           });
}

const MaterialLayers::Shared& MaterialLayers::resolve(const Shared& own) const {
    const auto slot = slots.find(own->name);
    const Shared& forAll = file ? file : own;
    const Shared& base = slot != slots.end() ? slot->second : forAll;
    if (!changes) {
        return base;
    }

    Shared& changed = changed_[base];
    if (!changed) {
        changed = std::make_shared<const PbrMaterial>(changes->appliedTo(*base));
    }
    return changed;
}

} // namespace diorama
