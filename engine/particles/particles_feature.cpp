#include "engine/particles/particles_feature.h"

#include "assets/asset_cache.h"
#include "engine/particles/emitters.h"
#include "engine/particles/gl/particle_pass.h"
#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/spatial/placements.h"

namespace diorama {

namespace {

double mostAtOnce(const Particles& settings) {
    const double life = settings.life * (1.0 + settings.variation);
    const double rounds = settings.duration && settings.loop ? std::ceil(life / *settings.duration) : 1;

    double count = settings.rate *
                   (settings.duration && !settings.loop ? std::min<double>(life, *settings.duration) : life);
    for (const Burst& burst : settings.bursts) {
        count += burst.count * rounds;
    }
    return count;
}

InitResult<LoadedEffect> loadEffect(AssetCache& assets, const Particles& settings) {
    if (const double count = mostAtOnce(settings); count > kMostParticles) {
        return faultIn(
            "particles", settings.bursts.empty() ? "rate" : "bursts",
            fmt::format("it would have {:.0f} particles at once, and the limit is {}", count, kMostParticles),
            "emit fewer, or shorten their life");
    }

    ParticleEffect effect{settings};
    if (settings.texture && !settings.texture->empty()) {
        Result<std::shared_ptr<const Image>> image = assets.image(*settings.texture);
        if (!image) {
            return faultIn("particles", "texture", image.error());
        }
        effect.image = std::move(*image);
    }

    const glm::vec4 tint = settings.color.linear() * glm::vec4(glm::vec3(settings.glow), 1);
    for (std::size_t step = 0; step <= ParticleEffect::kSteps; ++step) {
        const float age = static_cast<float>(step) / ParticleEffect::kSteps;
        effect.colors.at(step) = tint * settings.colorOverLife.at(age).linear();
        effect.sizes.at(step) = settings.sizeOverLife.at(age);
    }
    return LoadedEffect{std::make_shared<const ParticleEffect>(std::move(effect))};
}

Emitter& emitterOf(const World& world, Entity entity) {
    auto* emitters = world.system<Emitters>();
    Emitter* emitter = emitters != nullptr ? emitters->find(entity) : nullptr;
    return emitter != nullptr ? *emitter
                              : throw std::invalid_argument("the entity has no working policy 'particles'");
}

void emitParticles(World& world, Entity entity, double count) {
    if (std::isnan(count) || count < 0 || count > kMostParticles) {
        throw std::invalid_argument(fmt::format("the count must be from 0 to {}", kMostParticles));
    }

    if (Emitter& emitter = emitterOf(world, entity); world.live(entity, world.schema().idOf<Particles>())) {
        emitter.emit(static_cast<int>(count), worldMatrixOf(world, entity));
    }
}

void restartParticles(World& world, Entity entity) {
    emitterOf(world, entity).restart();
}

double countParticles(const World& world, Entity entity) {
    return static_cast<double>(emitterOf(world, entity).count());
}

void describeEmission(FieldsBuilder<Particles> fields) {
    const auto burst = recordField<Burst>([](FieldsBuilder<Burst> members) {
        members
            .field("time", &Burst::time,
                   {.help = "The time from the start of each cycle.", .unit = "s", .min = 0})
            .field("count", &Burst::count,
                   {.help = "How many particles the burst emits.",
                    .min = 0,
                    .max = kMostParticles,
                    .step = 0.25});
    });

    fields
        .field("emitting", &Particles::emitting,
               {.help = "Whether new particles are emitted. Those that exist finish their lives either way."})
        .field("rate", &Particles::rate,
               {.help = "How many particles are emitted in a second.", .unit = "/s", .min = 0, .step = 0.25})
        .nested("bursts", &Particles::bursts, listField(burst),
                {.help = "Moments at which many particles are emitted at once.", .isAdvanced = true})
        .field("duration", &Particles::duration,
               {.help = "The length of one cycle.",
                .unit = "s",
                .min = 0.01,
                .whenUnset = "endless",
                .isAdvanced = true})
        .field("loop", &Particles::loop, {.help = "Whether the cycle repeats.", .isAdvanced = true})
        .field("prewarm", &Particles::prewarm,
               {.help = "It starts as if it had been running for a while.", .isAdvanced = true})
        .field("seed", &Particles::seed,
               {.help = "Emitters with the same seed and settings look the same.",
                .step = 0.1,
                .whenUnset = "from its id",
                .isAdvanced = true})
        .field("shape", &Particles::shape,
               {.help = "The shape within which particles are emitted.",
                .choices = {"point", "sphere", "disc", "box"}})
        .field("extent", &Particles::extent,
               {.help = "The full size of that shape.",
                .unit = "m",
                .min = 0,
                .onlyIf = {{"shape", {"sphere", "disc", "box"}}}})
        .field(
            "local", &Particles::local,
            {.help = "Whether particles move with the entity, rather than stay behind.", .isAdvanced = true});
}

void describeMotion(FieldsBuilder<Particles> fields) {
    fields
        .field("life", &Particles::life,
               {.help = "How long each particle lasts.", .unit = "s", .min = 0.001, .max = 3600})
        .field("speed", &Particles::speed,
               {.help = "A particle's first speed, along the entity's +Y.", .unit = "m/s"})
        .field("spread", &Particles::spread,
               {.help = "How far they may stray from that direction. 180 is all round.",
                .unit = "°",
                .min = 0,
                .max = 180,
                .step = 0.25})
        .field("variation", &Particles::variation,
               {.help = "The fraction by which life, speed and size vary between particles.",
                .min = 0,
                .max = 1,
                .step = 0.005})
        .field("gravity", &Particles::gravity, {.help = "1 is the Earth's gravity. Below 0, particles rise."})
        .field("drag", &Particles::drag,
               {.help = "How quickly the air slows them.", .unit = "/s", .min = 0, .isAdvanced = true})
        .field("turbulence", &Particles::turbulence,
               {.help = "How far each wanders from its path.", .unit = "m", .min = 0, .isAdvanced = true})
        .field("spin", &Particles::spin,
               {.help = "The fastest that a particle turns. Above 0, each also starts at a random angle.",
                .unit = "°/s",
                .min = 0,
                .step = 0.5,
                .isAdvanced = true});
}

void describeAppearance(FieldsBuilder<Particles> fields, const AssetKind& textures) {
    const auto frames = [](const char* help) {
        return FieldTraits{.help = help, .min = 1, .max = 64, .step = 0.05, .isAdvanced = true};
    };

    fields
        .field("size", &Particles::size,
               {.help = "The width of each particle.", .unit = "m", .min = 0, .step = 0.005})
        .nested("size_over_life", &Particles::sizeOverLife, curveField({.min = 0}),
                {.help = "Multiplies the size, from birth at 0 to death at 1.", .isAdvanced = true})
        .field("stretch", &Particles::stretch,
               {.help = "Each is drawn out over the path that it covers in this time.",
                .unit = "s",
                .min = 0,
                .step = 0.001,
                .isAdvanced = true})
        .field("color", &Particles::color, {.help = "Tints the texture."})
        .nested("color_over_life", &Particles::colorOverLife, gradientField(),
                {.help = "Multiplies the colour, from birth at 0 to death at 1.", .isAdvanced = true})
        .field("glow", &Particles::glow,
               {.help = "Multiplies the brightness. Above 1, it blooms.",
                .min = 0,
                .step = 0.02,
                .isAdvanced = true})
        .field("texture", &Particles::texture,
               {.help = "The picture of a particle, or a flipbook of several frames.",
                .asset = textures,
                .whenUnset = "a soft dot"})
        .field(
            "columns", &Particles::columns,
            frames(
                "The columns of a flipbook, which plays once in a particle's life, row by row from the top."))
        .field("rows", &Particles::rows, frames("The rows of a flipbook."))
        .field("additive", &Particles::additive,
               {.help = "They add light, as fire does, rather than cover what is behind."})
        .field("lit", &Particles::lit,
               {.help = "They are as bright as the light that falls on them, as smoke is."})
        .field(
            "softness", &Particles::softness,
            {.help = "They fade within this distance of a surface, which hides the line where they cut it.",
             .unit = "m",
             .min = 0,
             .isAdvanced = true});
}

} // namespace

void addParticlesFeature(Schema& schema) {
    schema.addStage({"particles", StageType::Place::After, "transforms"});

    const FieldsBuilder<Particles> fields =
        describeComponent<Particles>(schema, "particles", "Emits small pictures that face the camera.");
    describeEmission(fields);
    describeMotion(fields);
    describeAppearance(fields, *schema.assetKinds.find("texture"));

    describeDerived<LoadedEffect>(schema, "particle_effect");
    describeTransform(schema, "load_particles", "Loads the texture, and samples the curves.", loadEffect);
    describeSystem<Emitters>(schema, "particles", "Runs the live emitters.")
        .step(&Emitters::step, {.stage = "particles"});
    addParticlePass(schema);

    describeFunction(schema, "entity:emitParticles", {"entity", "count"}, "Emits so many particles at once.",
                     emitParticles);
    describeFunction(schema, "entity:restartParticles", {"entity"},
                     "Removes its particles, and begins its first round again.", restartParticles);
    describeFunction(schema, "entity:particleCount", {"entity"}, "How many particles it has.",
                     countParticles);

    schema.policies.add({.name = "particles",
                         .help = "Emits fire, smoke, sparks or dust.",
                         .requirements = {"spatial"},
                         .components = {"particles"},
                         .transforms = {"load_particles"},
                         .systems = {"particles", "cameras"}});
}

} // namespace diorama
