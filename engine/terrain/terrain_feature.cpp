#include "engine/terrain/terrain_feature.h"

#include "assets/asset_cache.h"
#include "engine/physics/components.h"
#include "engine/render/materials.h"
#include "engine/terrain/terrains.h"

namespace diorama {

namespace {

Result<TerrainMaterial::Layer> loadLayer(const TerrainLayer& layer, World& world) {
    constexpr float kAnywhere = 1e6;
    static const auto kPlain = std::make_shared<const PbrMaterial>(
        PbrMaterial{.color = {0.35f, 0.35f, 0.33f, 1}, .roughness = 0.95f});

    const bool hasFile = !layer.source.value_or("").empty();
    return (hasFile ? world.system<Materials>()->load(*layer.source) : kPlain).map([&](const auto& material) {
        TerrainMaterial::Layer loaded{material, layer.color ? layer.color->linear() : material->color};
        if (layer.minSlope || layer.maxSlope || layer.minHeight || layer.maxHeight) {
            // Flat ground is fully within a range that begins at 0.
            loaded.rule = {layer.minSlope.value_or(0) > 0 ? *layer.minSlope : -kAnywhere,
                           layer.maxSlope.value_or(kAnywhere), layer.minHeight.value_or(-kAnywhere),
                           layer.maxHeight.value_or(kAnywhere)};
        }
        return loaded;
    });
}

InitResult<TerrainFiles> filesOf(const Terrain& terrain, const InitCall& call) {
    if (terrain.layers.size() > kMostTerrainLayers) {
        return faultIn(
            "terrain", "layers",
            fmt::format("it has {} layers, and the limit is {}", terrain.layers.size(), kMostTerrainLayers));
    }

    if (terrain.level > terrain.size.y && terrain.heightmap.value_or("").empty()) {
        return faultIn("terrain", "level",
                       fmt::format("it is above the terrain's size of {} m", terrain.size.y),
                       "lower it, or raise the Y of the size");
    }

    TerrainFiles files{.material = call.world.system<Terrains>()->materialOf(call.entity)};
    if (!terrain.heightmap.value_or("").empty()) {
        const auto heightmap = call.assets.load<decodeHeightmap>(*terrain.heightmap);
        if (!heightmap) {
            return faultIn("terrain", "heightmap", heightmap.error());
        }
        files.heightmap = *heightmap;
    }

    std::vector<TerrainMaterial::Layer> layers;
    for (const TerrainLayer& layer : terrain.layers.empty() ? std::vector<TerrainLayer>(1) : terrain.layers) {
        const Result<TerrainMaterial::Layer> loaded = loadLayer(layer, call.world);
        if (!loaded) {
            return faultIn("terrain", "layers", loaded.error());
        }
        layers.push_back(*loaded);
    }
    if (!files.material || files.material->layers() != layers) {
        files.material = std::make_shared<const TerrainMaterial>(std::move(layers), files.material.get());
    }
    return files;
}

void loadTerrain(const InitCall& call) {
    detail::deliver(filesOf(*static_cast<const Terrain*>(call.inputs[0]), call), call);
}

void showTerrain(const InitCall& call) {
    const std::shared_ptr<const TerrainModel>& model =
        static_cast<const TerrainShape*>(call.inputs[0])->model;
    const Aabb bounds = model ? model->bounds() : Aabb();
    *static_cast<LoadedModel*>(call.outputs[0]) = {
        .model = std::make_shared<const Model>(Model{.bounds = bounds}), .large = model};
    *static_cast<Bounds*>(call.outputs[1]) = {bounds};
    *static_cast<SolidMesh*>(call.outputs[2]) = {.isSolid = model != nullptr, .large = model};
}

FieldShape<TerrainLayer> layerField(const Schema& schema) {
    const auto slope = [](const char* help) {
        return FieldTraits{
            .help = help, .unit = "°", .min = 0, .max = 90, .step = 0.25, .whenUnset = "any", .usual = 35};
    };
    const auto height = [](const char* help) {
        return FieldTraits{.help = help, .unit = "m", .step = 0.05, .whenUnset = "any"};
    };

    return recordField<TerrainLayer>([&](FieldsBuilder<TerrainLayer> members) {
        members
            .field("source", &TerrainLayer::source,
                   {.help = "A material file. It is mapped in metres.",
                    .asset = *schema.assetKinds.find("material"),
                    .whenUnset = "none"})
            .field("color", &TerrainLayer::color,
                   {.help = "A colour to use in place of the material's.", .whenUnset = "inherited"})
            .field("min_slope", &TerrainLayer::minSlope,
                   slope("The layer covers only ground that is at least this steep."))
            .field("max_slope", &TerrainLayer::maxSlope,
                   slope("The layer covers only ground that is at most this steep."))
            .field("min_height", &TerrainLayer::minHeight,
                   height("The layer covers only ground that is at least this high in the world."))
            .field("max_height", &TerrainLayer::maxHeight,
                   height("The layer covers only ground that is at most this high in the world."));
    });
}

} // namespace

void addTerrainFeature(Schema& schema) {
    describeComponent<Terrain>(schema, "terrain", "Solid ground that is sculpted and painted.")
        .field("size", &Terrain::size,
               {.help = "X and Z lie about its origin, and its heights go from 0 to Y.",
                .unit = "m",
                .min = 0.01,
                .max = 50'000,
                .step = 0.25})
        .field(
            "heightmap", &Terrain::heightmap,
            {.help =
                 "A grey PNG of 8 or 16 bits to start from. Its columns run along +X, and its rows along +Z.",
             .asset = *schema.assetKinds.find("texture"),
             .whenUnset = "flat"})
        .field("level", &Terrain::level,
               {.help = "The height of the flat ground. Above 0, there is room to dig.",
                .unit = "m",
                .min = 0,
                .onlyIf = {{"heightmap", {Value()}}}})
        .field("resolution", &Terrain::resolution,
               {.help = "How many heights it has along each side.",
                .min = 2,
                .max = kLargestRaster,
                .step = 1,
                .whenUnset = "the heightmap's, or 257",
                .usual = 257})
        .nested("layers", &Terrain::layers, listField(layerField(schema)),
                {.help = "Up to eight. The first covers all, and each later one covers where its limits "
                         "hold, or where it is painted."})
        .nested("heights", &Terrain::heights, strokesField(),
                {.help = "What the Terrain tool has sculpted, tile by tile.",
                 .isAdvanced = true,
                 .isPacked = true})
        .nested(
            "paint", &Terrain::paint, strokesField(),
            {.help = "The layers that the Terrain tool has painted.", .isAdvanced = true, .isPacked = true})
        .nested("holes", &Terrain::holes, strokesField(),
                {.help = "The holes that the Terrain tool has cut.", .isAdvanced = true, .isPacked = true});

    describeDerived<TerrainFiles>(schema, "terrain_files");
    describeDerived<TerrainShape>(schema, "terrain_shape");
    schema.addTransform({"load_terrain",
                         "Loads the heightmap and the layers.",
                         {schema.idOf<Terrain>()},
                         {schema.idOf<TerrainFiles>()},
                         loadTerrain});
    schema.addTransform({"show_terrain",
                         "Has the ground drawn, and makes it solid.",
                         {schema.idOf<TerrainShape>()},
                         {schema.idOf<LoadedModel>(), schema.idOf<Bounds>(), schema.idOf<SolidMesh>()},
                         showTerrain});
    describeSystem<Terrains>(schema, "terrains", "Makes the live terrains, tile by tile.");

    schema.policies.add(
        {.name = "terrain",
         .help = "Is solid ground that can be sculpted and painted.",
         .requirements = {"spatial"},
         .conflicts = {"render", "brush", "spline", "collider"},
         .components = {"terrain", "terrain_shape"},
         .transforms = {"load_terrain", "show_terrain"},
         .systems = {"physics", "solids", "meshes", "materials", "cameras", "splines", "terrains"}});
}

} // namespace diorama
