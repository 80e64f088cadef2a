#include "engine/render/environment.h"

#include "assets/asset_cache.h"
#include "engine/schema/describe.h"

namespace diorama {
namespace {

const Atmosphere& usualAtmosphere() {
    static const Atmosphere kUsual = atmosphereOf({});
    return kUsual;
}

InitResult<Atmosphere> loadAtmosphere(AssetCache& assets, const Environment& environment) {
    if (!environment.sky || environment.sky->empty()) {
        return atmosphereOf(environment);
    }

    Result<std::shared_ptr<const Sky>> sky = assets.sky(*environment.sky);
    if (!sky) {
        return faultIn("environment", "sky", sky.error());
    }
    return atmosphereOf(environment, std::move(*sky));
}

} // namespace

const Atmosphere& Environments::current() const {
    const Atmosphere* atmosphere = live_.find(chosen());
    return atmosphere != nullptr ? *atmosphere : usualAtmosphere();
}

const Atmosphere& atmosphereIn(const World& world) {
    const Environments* environments = world.system<Environments>();
    return environments != nullptr ? environments->current() : usualAtmosphere();
}

void Environments::advise(Diagnostics& out) const {
    for (const Entity entity : live_.owners()) {
        if (entity != chosen()) {
            out.push_back(
                {.severity = Severity::Warning,
                 .entity = world_.id(entity),
                 .entityName = world_.name(entity),
                 .path = componentPath("environment"),
                 .message = fmt::format("it has no effect, since the environment of '{}' is live too",
                                        world_.label(chosen())),
                 .fix = "disable one of them"});
        }
    }
}

Entity Environments::chosen() const {
    return live_.size() == 0 ? Entity() : std::ranges::min(live_.owners(), {}, [&](Entity entity) {
        return std::string_view(world_.id(entity));
    });
}

void addEnvironmentPolicy(Schema& schema) {
    const AssetKind& skies = schema.assetKinds.add({.name = "sky",
                                                    .folder = "skies",
                                                    .extensions = {".hdr", ".png", ".jpg", ".jpeg", ".webp"},
                                                    .use = AssetKind::Use::Set,
                                                    .preload = [](const World& world, std::string_view path) {
                                                        return world.assets().sky(path).value_or(nullptr);
                                                    }});
    const FieldCondition withoutPicture{"sky", {Value()}};

    describeComponent<Environment>(
        schema, "environment",
        "The sky, the light that comes from it, fog, exposure and the look of the picture.")
        .field("sky", &Environment::sky,
               {.help = "An equirectangular picture: .hdr, PNG, JPEG or WebP.",
                .asset = skies,
                .whenUnset = "a gradient"})
        .field("rotation", &Environment::rotation,
               {.help = "Turns the picture about Y.", .unit = "°", .step = 0.5})
        .field("zenith", &Environment::zenith,
               {.help = "The colour of the sky straight up.", .onlyIf = withoutPicture})
        .field("horizon", &Environment::horizon,
               {.help = "The colour of the sky at eye level.", .onlyIf = withoutPicture})
        .field("ground", &Environment::ground,
               {.help = "The colour of the sky below the horizon.", .onlyIf = withoutPicture})
        .field("intensity", &Environment::intensity,
               {.help = "Scales the sky and its light. 0 leaves only the scene's lights.", .min = 0})
        .field("ambient", &Environment::ambient,
               {.help = "Scales the sky's light, but not its picture.", .min = 0})
        .field("exposure", &Environment::exposure,
               {.help = "Each stop doubles the brightness of all that is lit.",
                .unit = "stops",
                .min = -20,
                .max = 20,
                .step = 0.02})
        .field("fog", &Environment::fog,
               {.help = "The density. At 0.02, half of a thing's colour is gone after 35 m.",
                .unit = "/m",
                .min = 0,
                .step = 0.0005})
        .field("fog_color", &Environment::fogColor,
               {.help = "The colour that distant things fade to.", .whenUnset = "the sky's"})
        .field("occlusion", &Environment::occlusion,
               {.help = "How much corners and creases darken the ambient light.",
                .min = 0,
                .max = 4,
                .step = 0.005})
        .field("occlusion_radius", &Environment::occlusionRadius,
               {.help = "How far from a corner the occlusion reaches.",
                .unit = "m",
                .min = 0.01,
                .isAdvanced = true})
        .field("bloom", &Environment::bloom,
               {.help = "How much things that are brighter than white glow into their surroundings.",
                .min = 0,
                .max = 4,
                .step = 0.005})
        .field("contrast", &Environment::contrast,
               {.help = "Above 1, dark tones get darker and bright ones brighter.",
                .min = 0.1,
                .max = 4,
                .step = 0.005})
        .field("saturation", &Environment::saturation,
               {.help = "0 is black and white.", .min = 0, .max = 4, .step = 0.005})
        .field("temperature", &Environment::temperature,
               {.help = "Makes the picture colder below 0, and warmer above.",
                .min = -1,
                .max = 1,
                .step = 0.005})
        .field("tint", &Environment::tint, {.help = "Multiplies the whole picture."})
        .field("vignette", &Environment::vignette,
               {.help = "How much the corners of the picture darken.", .min = 0, .max = 1, .step = 0.005});

    describeDerived<Atmosphere>(schema, "atmosphere");
    describeTransform(schema, "load_sky", "Loads the sky and works out its light.", loadAtmosphere);
    describeSystem<Environments>(schema, "environments", "Keeps the live environments.");

    schema.policies.add({.name = "environment",
                         .help = "Sets the scene's sky, fog, exposure and look.",
                         .components = {"environment"},
                         .transforms = {"load_sky"},
                         .systems = {"environments"}});
}

} // namespace diorama
