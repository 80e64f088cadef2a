#include "beacon.h"

#include "assets/asset_cache.h"
#include "chart.h"
#include "engine/builtin_schema.h"
#include "engine/render/components.h"
#include "engine/schema/describe.h"
#include "engine/script/native_script.h"
#include "engine/spatial/transform.h"
#include "engine/world/live_copies.h"
#include "halo_pass.h"

namespace lighthouse {
namespace {

using namespace diorama;

/// What an init transform derives from that, again whenever it changes.
struct Rhythm {
    std::vector<bool> isLit;
    float beat = 0;
};

InitResult<Rhythm> readCode(AssetCache& assets, const Beacon& beacon) {
    std::string code = beacon.code;
    if (!beacon.chart.empty()) {
        const auto chart = assets.load<parseChart>(beacon.chart);
        if (!chart) {
            return faultIn("beacon", "chart", chart.error());
        }
        code = (*chart)->code;
    }
    if (code.empty() || code.find_first_not_of("#.") != std::string::npos) {
        return faultIn("beacon", beacon.chart.empty() ? "code" : "chart",
                       "expected # for each lit beat, and . for each dark one");
    }

    Rhythm rhythm{.beat = beacon.beat};
    for (const char letter : code) {
        rhythm.isLit.push_back(letter == '#');
    }
    return rhythm;
}

class Flashing final : public System {
public:
    explicit Flashing(World& world) : world_(world), rhythms_(world) {}

    void step() {
        for (std::size_t i = 0; i < rhythms_.size(); ++i) {
            const Rhythm& rhythm = rhythms_.records()[i];
            const auto beats = static_cast<std::size_t>(world_.seconds() / rhythm.beat);
            world_.setEnabled(rhythms_.owners()[i], world_.schema().idOf<Light>(),
                              rhythm.isLit[beats % rhythm.isLit.size()]);
        }
    }

private:
    World& world_;
    LiveCopies<Beacon, Rhythm> rhythms_;
};

struct Sweep final : NativeScript {
    void onUpdate(double seconds) override {
        world().modify<Transform>(
            entity(), [&](Transform& own) { own.rotation.y += speed * static_cast<float>(seconds); });
    }

    float speed = 90;
};

} // namespace

Schema schemaWithBeacons() {
    Schema schema = builtinSchema();

    const AssetKind& charts =
        schema.assetKinds.add({.name = "chart", .folder = "charts", .extensions = {".chart"}});
    const auto sector = recordField<Sector>([](FieldsBuilder<Sector> fields) {
        fields.field("from", &Sector::from, {.unit = "°", .step = 1})
            .field("to", &Sector::to, {.unit = "°", .step = 1})
            .field("color", &Sector::color);
    });

    describeComponent<Beacon>(schema, "beacon", "Flashes the entity's light.")
        .field("code", &Beacon::code, {.help = "# is a lit beat, and . a dark one."})
        .field("beat", &Beacon::beat, {.help = "The length of a beat.", .unit = "s", .min = 0.01})
        .field("chart", &Beacon::chart, {.help = "A file whose code it flashes instead.", .asset = charts})
        .nested("sectors", &Beacon::sectors, listField(sector),
                {.help = "The colours of its halo, by bearing."});
    describeDerived<Rhythm>(schema, "rhythm");
    describeTransform(schema, "read_code", "Turns the code into beats.", readCode);
    schema.addStage({"signals", StageType::Place::After, "update"});
    describeSystem<Flashing>(schema, "flashing", "Switches the lights of beacons.")
        .step(&Flashing::step, {.stage = "signals"});
    schema.policies.add({.name = "beacon",
                         .help = "Flashes a code.",
                         .requirements = {"light"},
                         .components = {"beacon"},
                         .transforms = {"read_code"},
                         .systems = {"flashing"}});

    describeRenderPass<HaloPass>(schema, "halos", "blended");
    describeScript<Sweep>(schema, "sweep").field("speed", &Sweep::speed, {.unit = "°/s"});
    return schema;
}

} // namespace lighthouse
