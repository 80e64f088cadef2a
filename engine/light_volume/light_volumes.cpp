#include "engine/light_volume/light_volumes.h"

#include "assets/asset_cache.h"
#include "engine/light_volume/bake_file.h"
#include "engine/light_volume/bake_inputs.h"
#include "engine/render/lights.h"
#include "engine/schema/describe.h"
#include "engine/world/entity_diagnostics.h"

namespace diorama {

namespace {

constexpr const char* kBakingFix = "run 'diorama bake', or open the scene in the editor";

void loadBake(const InitCall& call) {
    const auto& volume = *static_cast<const LightVolume*>(call.inputs.front());
    if (const Result<ProbeGrid> grid = gridOf(volume, glm::mat4(1)); !grid) {
        call.failures.push_back(faultIn("light_volume", "spacing", grid.error()).value());
        return;
    }

    // A game plays without its bake, so that is no failure.
    const std::string path = bakePathOf(call.world, call.entity);
    const auto probes = call.assets.load<decodeBake>(path);
    BakedLight& baked = *static_cast<BakedLight*>(call.outputs.front()) = {probes.value_or(nullptr)};
    if (std::error_code error; !probes && fs::exists(call.assets.root() / path, error)) {
        baked.problem = probes.error();
    }
}

} // namespace

LightVolumes::LightVolumes(World& world)
    : world_(world), lights_(*world.system<Lights>()), volume_(world.schema().idOf<LightVolume>()),
      volumeRelay_(world, volume_,
                   {.added = [this](Entity entity) { all_.put(entity, {}); },
                    .live = [this](Entity entity) { refreshVolume(entity); },
                    .notLive = [this](Entity entity) { lights_.probeSets().remove(entity); },
                    .removed = [this](Entity entity) { all_.remove(entity); }}),
      bakeRelay_(world, world.schema().idOf<BakedLight>(),
                 {.added = [this](Entity entity) { refreshVolume(entity); },
                  .changed = [this](Entity entity) { refreshVolume(entity); }}) {}

void LightVolumes::refreshVolume(Entity entity) {
    if (world_.live(entity, volume_)) {
        const auto* baked = world_.get<BakedLight>(entity);
        lights_.probeSets().put(entity, baked != nullptr ? baked->probes : nullptr);
    }
}

std::vector<Entity> LightVolumes::live() const {
    std::vector<Entity> entities;
    std::ranges::copy_if(all(), std::back_inserter(entities), [&](Entity entity) {
        return world_.live(entity, volume_) && world_.get<BakedLight>(entity) != nullptr;
    });
    std::ranges::sort(entities, {}, [&](Entity entity) { return std::string_view(world_.id(entity)); });
    return entities;
}

void LightVolumes::onScenePathChanged() {
    for (const Entity entity : std::vector(all().begin(), all().end())) {
        world_.markChanged(entity, volume_);
    }
}

void LightVolumes::advise(Diagnostics& out) const {
    adviseOnLimits(out);

    // The editor is about to bake them.
    for (const Entity entity : live()) {
        if (world_.services().plays && !world_.get<BakedLight>(entity)->probes) {
            out.push_back(missingBakeOf(entity));
        }
    }
}

void LightVolumes::audit(Diagnostics& out) const {
    adviseOnLimits(out);

    BakeInputReader reader;
    for (const Entity entity : live()) {
        const std::shared_ptr<const ProbeSet>& probes = world_.get<BakedLight>(entity)->probes;
        if (const Result<BakeInputs> inputs = reader.read(world_, entity); !inputs) {
            out.push_back(warningOn(world_, entity, componentPath("light_volume"),
                                    "it cannot be baked: " + inputs.error()));
        } else if (!probes) {
            out.push_back(missingBakeOf(entity));
        } else if (probes->digest != inputs->digest) {
            out.push_back(warningOn(world_, entity, componentPath("light_volume"),
                                    "its bake is stale, since the scene has changed", kBakingFix));
        }
    }
}

void LightVolumes::adviseOnLimits(Diagnostics& out) const {
    std::size_t probes = 0;
    for (const auto& set : lights_.probeSets().records()) {
        probes += set ? set->probes.size() : 0;
    }

    if (const std::size_t count = lights_.probeSets().size();
        count > kMostProbeSets || probes > kMostProbesDrawn) {
        out.push_back({.severity = Severity::Warning,
                       .message = fmt::format("{} light volumes with {} probes are live, and the limits are "
                                              "{} and {}, so the coarsest are not drawn",
                                              count, probes, kMostProbeSets, kMostProbesDrawn),
                       .fix = "join small volumes, or raise the spacing of large ones"});
    }
}

Diagnostic LightVolumes::missingBakeOf(Entity entity) const {
    const std::string& problem = world_.get<BakedLight>(entity)->problem;
    return warningOn(world_, entity, componentPath("light_volume"),
                     problem.empty() ? "its bake is missing, so the sky lights it through its walls"
                                     : problem,
                     kBakingFix);
}

void addLightVolumeFeature(Schema& schema) {
    describeComponent<LightVolume>(schema, "light_volume",
                                   "A grid of probes that hold the sky's light and bounced light.")
        .field("size", &LightVolume::size,
               {.help = "The box that it lights, about its origin.", .unit = "m", .min = 0.01, .step = 0.05})
        .field("spacing", &LightVolume::spacing,
               {.help = "The distance between probes. It must be less than the width of the narrowest room.",
                .unit = "m",
                .min = 0.05,
                .max = 16})
        .field("samples", &LightVolume::samples,
               {.help = "The most paths of light that a probe traces. More are smoother and slower.",
                .min = 64,
                .max = 65536,
                .step = 8,
                .isAdvanced = true});

    describeDerived<BakedLight>(schema, "baked_light");
    schema.addTransform({"load_bake",
                         "Loads what was baked for the volume.",
                         {schema.idOf<LightVolume>()},
                         {schema.idOf<BakedLight>()},
                         loadBake});
    describeSystem<LightVolumes>(schema, "light_volumes", "Gives the renderer the live volumes' probes.");

    schema.policies.add(
        {.name = "light_volume",
         .help = "Bakes the light of a space, so that walls keep the sky out and lamps bounce.",
         .requirements = {"spatial"},
         .components = {"light_volume"},
         .transforms = {"load_bake"},
         .systems = {"lights", "light_volumes"}});
}

} // namespace diorama
