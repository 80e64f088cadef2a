#include "engine/render/material_feature.h"

#include "assets/asset_cache.h"
#include "engine/render/materials.h"
#include "engine/schema/describe.h"

namespace diorama {
namespace {

constexpr const char* kInherited = "inherited";

/// A field of MaterialDetails, as a field of the Material that holds those.
Field throughDetails(Field field) {
    field.get = [get = field.get, initial = field.initial](const void* component) {
        const auto& details = static_cast<const Material*>(component)->details;
        return details ? get(details.get()) : initial;
    };
    field.set = [set = field.set](void* component, FieldValue value) {
        auto& details = static_cast<Material*>(component)->details;
        const auto changed = std::make_shared<MaterialDetails>(details ? *details : MaterialDetails());
        set(changed.get(), std::move(value));
        details = changed;
    };
    return field;
}

Names slotOptions(const World& world, Entity entity) {
    const auto* loaded = world.get<LoadedModel>(entity);
    return loaded != nullptr ? slotsOf(*loaded->model, loaded->variant) : Names();
}

Field parametersField() {
    Field field{{.help = "Values for the parameters that the shader declares."},
                "parameters",
                FieldType::Group,
                Value()};
    field.get = [](const void* details) {
        return FieldValue(static_cast<const MaterialDetails*>(details)->parameters);
    };
    field.set = [](void* details, const FieldValue& value) {
        static_cast<MaterialDetails*>(details)->parameters = std::get<Value>(value);
    };
    field.members = [](const World& world, const Value& material) {
        auto* materials = world.system<Materials>();
        return materials != nullptr ? materials->parametersOf(material) : nullptr;
    };
    return field;
}

/// Those of glass, varnish, cloth and the like.
void addLayerFields(FieldsBuilder<MaterialDetails> fields) {
    const auto fraction = [](const char* help, double usual = 0) {
        return FieldTraits{.help = help,
                           .min = 0,
                           .max = 1,
                           .step = 0.005,
                           .whenUnset = kInherited,
                           .isAdvanced = true,
                           .usual = usual};
    };

    fields
        .field("transmission", &MaterialDetails::transmission,
               fraction("1 is glass: light passes through, and it still mirrors."))
        .field("thickness", &MaterialDetails::thickness,
               {.help = "How far light travels inside the glass, in the mesh's own units. Above 0, it bends "
                        "what is behind.",
                .min = 0,
                .whenUnset = kInherited,
                .isAdvanced = true})
        .field("ior", &MaterialDetails::ior,
               {.help = "The index of refraction: 1.33 for water, 1.5 for glass.",
                .min = 1,
                .max = 5,
                .step = 0.005,
                .whenUnset = kInherited,
                .isAdvanced = true,
                .usual = 1.5})
        .field("specular", &MaterialDetails::specular, fraction("Scales the highlights of non-metals.", 1))
        .field("clearcoat", &MaterialDetails::clearcoat, fraction("The strength of a layer of varnish."))
        .field("clearcoat_roughness", &MaterialDetails::clearcoatRoughness,
               fraction("The roughness of the varnish."))
        .field("sheen", &MaterialDetails::sheen,
               {.help = "The colour of the soft rim that velvet has.",
                .whenUnset = kInherited,
                .isAdvanced = true})
        .field("sheen_roughness", &MaterialDetails::sheenRoughness, fraction("How wide the sheen's rim is."))
        .field("iridescence", &MaterialDetails::iridescence, fraction("The shimmer of a soap bubble."))
        .field("anisotropy", &MaterialDetails::anisotropy,
               fraction("Stretches highlights, as brushed metal does."));
}

Fields detailFields(const AssetKind& materials, const AssetKind& textures, const AssetKind& shaders) {
    const auto map = [&](const char* help) {
        return FieldTraits{.help = help, .asset = textures, .whenUnset = kInherited, .isAdvanced = true};
    };
    const auto slot = recordField<MaterialSlot>([&](FieldsBuilder<MaterialSlot> members) {
        members
            .field("name", &MaterialSlot::name,
                   {.help = "A material of the model, or a face of the brush.", .options = slotOptions})
            .field("source", &MaterialSlot::source,
                   {.help = "The material file that takes its place.", .asset = materials});
    });

    Fields fields;
    FieldsBuilder<MaterialDetails>(fields)
        .field("source", &MaterialDetails::source,
               {.help = "A material file to start from. The fields that are set here win.",
                .asset = materials,
                .whenUnset = "none"})
        .field("tiling", &MaterialDetails::tiling,
               {.help = "How often the maps repeat: in a metre of a brush, or across a model's own mapping.",
                .min = 0.001,
                .whenUnset = kInherited,
                .isAdvanced = true,
                .usual = 1})
        .field("metallic_roughness_map", &MaterialDetails::metallicRoughnessMap,
               map("An image whose blue channel is metalness and whose green channel is roughness."))
        .field("normal_map", &MaterialDetails::normalMap,
               map("An image of the surface's bumps, with green pointing up."))
        .field("normal_scale", &MaterialDetails::normalScale,
               {.help = "How deep the bumps are.", .whenUnset = kInherited, .isAdvanced = true, .usual = 1})
        .field("occlusion_map", &MaterialDetails::occlusionMap,
               map("An image whose red channel says how much ambient light reaches each point."))
        .field("emission", &MaterialDetails::emission,
               {.help = "The colour in which it glows.", .whenUnset = kInherited, .isAdvanced = true})
        .field("emission_strength", &MaterialDetails::emissionStrength,
               {.help = "Multiplies the glow.",
                .min = 0,
                .step = 0.02,
                .whenUnset = "1",
                .isAdvanced = true,
                .usual = 1})
        .field("emission_map", &MaterialDetails::emissionMap, map("An image of where the surface glows."))
        .field("alpha", &MaterialDetails::alpha,
               {.help = "What the texture's alpha does: nothing, cut holes, or let things show through.",
                .choices = {"opaque", "cutout", "blend"},
                .whenUnset = kInherited,
                .isAdvanced = true})
        .field("cutoff", &MaterialDetails::cutoff,
               {.help = "A cut-out has holes where the alpha is below this.",
                .min = 0,
                .max = 1,
                .step = 0.005,
                .whenUnset = "0.5",
                .onlyIf = {{"alpha", {"cutout"}}},
                .usual = 0.5})
        .field("double_sided", &MaterialDetails::doubleSided,
               {.help = "Whether the back of each triangle is drawn too.",
                .whenUnset = kInherited,
                .isAdvanced = true});
    addLayerFields(FieldsBuilder<MaterialDetails>(fields));

    FieldsBuilder<MaterialDetails>(fields)
        .field("shader", &MaterialDetails::shader,
               {.help = "A GLSL file with a function that changes the surface, or moves its vertices.",
                .asset = shaders,
                .whenUnset = "none",
                .isAdvanced = true})
        .field(parametersField())
        .nested("slots", &MaterialDetails::slots, listField(slot),
                {.help = "Material files for single materials of a model, or single faces of a brush.",
                 .isAdvanced = true,
                 .isOnlyForEntities = true});

    std::ranges::transform(fields, fields.begin(), throughDetails);
    return fields;
}

void loadSurface(const InitCall& call) {
    const auto& material = *static_cast<const Material*>(call.inputs[0]);
    detail::deliver(call.world.system<Materials>()->surfaceOf(material), call);
}

std::shared_ptr<const void> preloadTexture(const World& world, std::string_view path) {
    return world.assets().image(path).value_or(nullptr);
}

std::shared_ptr<const void> preloadMaterial(const World& world, std::string_view path) {
    auto* materials = world.system<Materials>();
    return materials != nullptr ? materials->load(std::string(path)).value_or(nullptr) : nullptr;
}

} // namespace

void addMaterials(Schema& schema) {
    const AssetKind textures =
        schema.assetKinds.add({.name = "texture",
                               .folder = "textures",
                               .extensions = {".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga"},
                               .preload = preloadTexture});

    FieldsBuilder<Material> fields =
        describeComponent<Material>(schema, "material", "Changes how the mesh or the brush looks.");
    const AssetKind materials = schema.assetKinds.add({.name = "material",
                                                       .folder = "materials",
                                                       .extensions = {kMaterialSuffix},
                                                       .component = schema.idOf<Material>(),
                                                       .preload = preloadMaterial});
    const Fields details =
        detailFields(materials, textures, schema.assetKinds.add({"shader", "shaders", {".glsl"}}));

    fields.field(details.front())
        .field("color", &Material::color,
               {.help = "Tints the texture. An alpha below 1 makes it see-through.", .whenUnset = kInherited})
        .field("texture", &Material::texture,
               {.help = "The colour image.", .asset = textures, .whenUnset = kInherited})
        .field("metallic", &Material::metallic,
               {.help = "1 for bare metal.", .min = 0, .max = 1, .step = 0.005, .whenUnset = kInherited})
        .field("roughness", &Material::roughness,
               {.help = "0 is polished, 1 is matt.",
                .min = 0,
                .max = 1,
                .step = 0.005,
                .whenUnset = kInherited,
                .usual = 0.6})
        .field("unlit", &Material::unlit,
               {.help = "Shows the plain colour, whatever the light.", .whenUnset = kInherited});
    for (const Field& field : std::span(details).subspan(1)) {
        fields.field(field);
    }

    describeDerived<Surface>(schema, "surface");
    shareEqualComponents<Material>(schema);
    shareEqualComponents<Surface>(schema);
    schema.addTransform({.name = "load_surface",
                         .help = "Loads the material's files, and prepares its colour.",
                         .inputs = {schema.idOf<Material>()},
                         .outputs = {schema.idOf<Surface>()},
                         .run = loadSurface,
                         .isPure = true});
    describeSystem<Materials>(schema, "materials", "Shares each material file among its users.");
}

} // namespace diorama
