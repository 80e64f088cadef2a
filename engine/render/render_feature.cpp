#include "engine/render/render_feature.h"

#include "assets/asset_cache.h"
#include "assets/gltf/container.h"
#include "assets/importable.h"
#include "assets/primitives.h"
#include "engine/render/cameras.h"
#include "engine/render/environment.h"
#include "engine/render/lights.h"
#include "engine/render/material_feature.h"
#include "engine/render/meshes.h"
#include "engine/render/prefab_models.h"
#include "engine/schema/describe.h"

namespace diorama {
namespace {

Names meshNodesOf(const Model& model) {
    Names keys;
    for (const ModelNode& node : model.nodes) {
        if (node.piece) {
            keys.push_back(node.key);
        }
    }
    return keys;
}

Names meshNodeOptions(const World& world, Entity entity) {
    const auto model = world.assets().model(world.get<Mesh>(entity)->source);
    return model ? meshNodesOf(**model) : Names();
}

Names variantOptions(const World& world, Entity entity) {
    const auto model = world.assets().model(world.get<Mesh>(entity)->source);
    return model ? (*model)->variants : Names();
}

InitResult<LoadedModel> withNodesHidden(LoadedModel loaded, const Mesh& mesh) {
    const std::vector<ModelNode>& nodes = loaded.model->nodes;
    std::vector<std::size_t> joints;
    for (const std::string& key : mesh.hidden) {
        if (const auto node = std::ranges::find(nodes, key, &ModelNode::key); node != nodes.end()) {
            joints.push_back(node - nodes.begin());
        } else if (!key.empty()) {
            return faultIn("mesh", "hidden", fmt::format("'{}' has no node '{}'", mesh.source, key),
                           suggestAmong(key, meshNodesOf(*loaded.model)));
        }
    }

    if (!joints.empty()) {
        loaded.unhidden = std::make_shared<const Model>(withoutJoints(*loaded.model, joints));
    }
    return loaded;
}

InitResult<LoadedModel> loadModel(AssetCache& assets, const Mesh& mesh) {
    Result<std::shared_ptr<const Model>> model = assets.model(mesh.source);
    if (!model) {
        return faultIn("mesh", "source", model.error());
    }
    const Names& variants = (*model)->variants;
    const int variant =
        mesh.variant ? static_cast<int>(std::ranges::find(variants, *mesh.variant) - variants.begin()) : -1;
    if (variant == std::ssize(variants)) {
        return faultIn("mesh", "variant", fmt::format("'{}' has no variant '{}'", mesh.source, *mesh.variant),
                       suggestAmong(*mesh.variant, variants));
    }
    if (!mesh.node) {
        return withNodesHidden({std::move(*model), variant}, mesh);
    }

    const auto node = std::ranges::find((*model)->nodes, *mesh.node, &ModelNode::key);
    if (node == (*model)->nodes.end() || !node->piece) {
        return faultIn("mesh", "node",
                       fmt::format("'{}' has no node '{}' with a mesh", mesh.source, *mesh.node),
                       suggestAmong(*mesh.node, meshNodesOf(**model)));
    }

    // It shares the whole model's ownership, which keeps that from being freed and loaded again.
    return LoadedModel{{*model, node->piece.get()}, variant};
}

InitResult<Bounds> measureBounds(AssetCache& /*assets*/, const LoadedModel& loaded) {
    return Bounds{loaded.shown()->bounds};
}

InitResult<Lens> fitLens(AssetCache& /*assets*/, const Camera& camera) {
    if (camera.farPlane <= camera.nearPlane) {
        return faultIn("camera", "far",
                       fmt::format("must be beyond near, {}, but is {}", camera.nearPlane, camera.farPlane));
    }
    return Lens{camera};
}

InitResult<LightSource> makeLightSource(AssetCache& /*assets*/, const Light& light) {
    return lightSourceOf(light);
}

Field boundsCorner(const char* name, glm::vec3 Aabb::*corner) {
    return {{.help = "A corner of the box round the mesh, in the entity's own space.", .unit = "m"},
            name,
            FieldType::Vec3,
            glm::vec3(0),
            [corner](const void* data) {
                const Aabb& box = static_cast<const Bounds*>(data)->box;
                return FieldValue(box.empty() ? glm::vec3(0) : box.*corner);
            }};
}

void addRenderPolicy(Schema& schema) {

    schema.assetKinds.add(modelAssetKind());

    describeComponent<Mesh>(schema, "mesh", "The shape that is drawn.")
        .field("source", &Mesh::source,
               {.help = "A builtin shape, or a glTF or GLB model.", .asset = modelAssetKind()})
        .field("node", &Mesh::node,
               {.help = "One node of the model, to draw its mesh alone.",
                .whenUnset = "the whole model",
                .options = meshNodeOptions})
        .field("variant", &Mesh::variant,
               {.help = "One of the sets of materials that the model offers.",
                .whenUnset = "default",
                .options = variantOptions})
        .field("lights", &Mesh::lights,
               {.help = "Whether the lights in a whole model shine.", .onlyIf = {{"node", {Value()}}}})
        .nested("hidden", &Mesh::hidden, listField(valueField<std::string>({.options = meshNodeOptions})),
                {.help = "Nodes of the model that are not drawn, with all that is below them.",
                 .onlyIf = {{"node", {Value()}}},
                 .isAdvanced = true});

    describeDerived<Bounds>(schema, "bounds")
        .field(boundsCorner("min", &Aabb::min))
        .field(boundsCorner("max", &Aabb::max));

    shareEqualComponents<Mesh>(schema);
    shareEqualComponents<LoadedModel>(schema);
    shareEqualComponents<Bounds>(schema);
    describeTransform(schema, "load_model", "Loads the model that the mesh names.", loadModel).isPure = true;
    describeTransform(schema, "measure_bounds", "Finds the box around the model.", measureBounds).isPure =
        true;
    addMaterials(schema);

    describeSystem<Meshes>(schema, "meshes", "Keeps the meshes in the spatial index.");
    describeSystem<PrefabModels>(schema, "prefab_models",
                                 "Joins the meshes of prefabs that are drawn many times.");

    schema.policies.add({.name = "render",
                         .help = "Is drawn, as a builtin shape or a model.",
                         .requirements = {"spatial"},
                         .components = {"mesh", "material"},
                         .transforms = {"load_model", "measure_bounds", "load_surface"},
                         .systems = {"meshes", "materials", "cameras"}});
}

void addCameraPolicy(Schema& schema) {
    describeComponent<Camera>(schema, "camera", "Shows the scene, looking along its own -Z.")
        .field("projection", &Camera::projection,
               {.help = "In an orthographic view, things look the same size at any distance.",
                .choices = {"perspective", "orthographic"}})
        .field("fov", &Camera::fov,
               {.help = "The vertical field of view.",
                .unit = "°",
                .min = 0.1,
                .max = 179,
                .step = 0.25,
                .onlyIf = {{"projection", {"perspective"}}}})
        .field("size", &Camera::size,
               {.help = "The height of the view.",
                .unit = "m",
                .min = 0.001,
                .step = 0.05,
                .onlyIf = {{"projection", {"orthographic"}}}})
        .field("near", &Camera::nearPlane, {.help = "Nothing closer is drawn.", .unit = "m", .min = 0.00001})
        .field("far", &Camera::farPlane,
               {.help = "Nothing further is drawn.", .unit = "m", .min = 0.00001, .step = 1})
        .field("priority", &Camera::priority,
               {.help = "A higher camera draws later, on top of the others.", .step = 0.1})
        .field("background", &Camera::background,
               {.help = "A colour in place of the sky.", .whenUnset = "the sky"})
        .field("viewport", &Camera::viewport,
               {.help = "The part of the window that it fills: x, y, width and height, as fractions from the "
                        "bottom left.",
                .min = 0,
                .max = 1,
                .step = 0.005,
                .lanes = "XYWH"})
        .field(
            "render_scale", &Camera::renderScale,
            {.help =
                 "Below 1, the game draws fewer pixels and enlarges them, which is faster. Menus stay sharp.",
             .min = 0.1,
             .max = 1,
             .step = 0.01})
        .field("antialias", &Camera::antialias,
               {.help = "Whether the game smooths edges. Without it, frames are faster."});

    describeDerived<Lens>(schema, "lens");
    describeTransform(schema, "fit_lens", "Checks that the camera's settings make a picture.", fitLens);

    schema.events.add({"onBeginRender", "Before the camera on this entity draws."});
    schema.events.add({"onEndRender", "After the camera on this entity has drawn."});

    describeSystem<Cameras>(schema, "cameras", "Draws what each live camera sees.")
        .step(&Cameras::render, {.stage = "cameras", .needs = {"world_matrices"}});

    schema.policies.add({.name = "camera",
                         .help = "Shows the scene to the player.",
                         .requirements = {"spatial"},
                         .components = {"camera"},
                         .transforms = {"fit_lens"},
                         .systems = {"cameras"}});
}

void addLightPolicy(Schema& schema) {
    describeComponent<Light>(schema, "light", "Lights the scene. Directional and spot lights shine along -Z.")
        .field("type", &Light::type,
               {.help = "A sun, a bulb or a cone.", .choices = {"directional", "point", "spot"}})
        .field("color", &Light::color, {.help = "The colour of the light."})
        .field("intensity", &Light::intensity,
               {.help = "1 lights a white surface fully; for a point or spot light, from 1 m away.",
                .min = 0,
                .step = 0.02})
        .field("range", &Light::range,
               {.help = "How far a point or spot light reaches.",
                .unit = "m",
                .min = 0.001,
                .step = 0.05,
                .onlyIf = {{"type", {"point", "spot"}}}})
        .field("angle", &Light::angle,
               {.help = "The full width of a spot light's cone.",
                .unit = "°",
                .min = 1,
                .max = 179,
                .step = 0.25,
                .onlyIf = {{"type", {"spot"}}}})
        .field("softness", &Light::softness,
               {.help = "How much of the cone fades out.",
                .min = 0,
                .max = 1,
                .step = 0.005,
                .onlyIf = {{"type", {"spot"}}}})
        .field("shadows", &Light::shadows,
               {.help = "Whether things in its way cast shadows. Without them, it shines through walls."})
        .field("shadow_distance", &Light::shadowDistance,
               {.help = "How far from the camera there are shadows. Less makes them sharper.",
                .unit = "m",
                .min = 0.01,
                .step = 0.25,
                .onlyIf = {{"type", {"directional"}}}});

    describeDerived<LightSource>(schema, "emitter");
    describeTransform(schema, "make_emitter", "Works out the light's radiance and cone.", makeLightSource);

    describeSystem<Lights>(schema, "lights", "Keeps the live lights.");

    schema.policies.add({.name = "light",
                         .help = "Lights the scene, as a sun, a bulb or a spot.",
                         .requirements = {"spatial"},
                         .components = {"light"},
                         .transforms = {"make_emitter"},
                         .systems = {"lights"}});
}

} // namespace

AssetKind modelAssetKind() {
    return {"model",
            "models",
            {".glb", ".gltf"},
            builtinModelPaths(),
            AssetKind::Use::Place,
            {kConvertedExtensions.begin(), kConvertedExtensions.end()},
            gltf::withLinksRewritten,
            {},
            [](const World& world, std::string_view path) {
                return world.assets().model(path).value_or(nullptr);
            }};
}

void addRenderFeature(Schema& schema) {
    schema.addStage({"cameras", StageType::Place::Inside, "render"});

    addRenderPolicy(schema);
    addCameraPolicy(schema);
    addLightPolicy(schema);
    addEnvironmentPolicy(schema);
}

} // namespace diorama
