#include "beacon.h"

#include "engine/builtin_schema.h"
#include "engine/render/components.h"
#include "engine/schema/describe.h"
#include "engine/script/native_script.h"
#include "engine/spatial/transform.h"
#include "engine/world/live_copies.h"

namespace lighthouse {
namespace {

using namespace diorama;

/// What an author sets.
struct Beacon {
    std::string code = "#..";
    float beat = 0.5f;
};

/// What an init transform derives from that, again whenever it changes.
struct Rhythm {
    std::vector<bool> isLit;
    float beat = 0;
};

InitResult<Rhythm> readCode(AssetCache& /*assets*/, const Beacon& beacon) {
    if (beacon.code.empty() || beacon.code.find_first_not_of("#.") != std::string::npos) {
        return faultIn("beacon", "code", "expected # for each lit beat, and . for each dark one");
    }

    Rhythm rhythm{.beat = beacon.beat};
    for (const char letter : beacon.code) {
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

    describeComponent<Beacon>(schema, "beacon", "Flashes the entity's light.")
        .field("code", &Beacon::code, {.help = "# is a lit beat, and . a dark one."})
        .field("beat", &Beacon::beat, {.help = "The length of a beat.", .unit = "s", .min = 0.01});
    describeDerived<Rhythm>(schema, "rhythm");
    describeTransform(schema, "read_code", "Turns the code into beats.", readCode);
    describeSystem<Flashing>(schema, "flashing", "Switches the lights of beacons.")
        .step(&Flashing::step, {.stage = "update"});
    schema.policies.add({.name = "beacon",
                         .help = "Flashes a code.",
                         .requirements = {"light"},
                         .components = {"beacon"},
                         .transforms = {"read_code"},
                         .systems = {"flashing"}});

    describeScript<Sweep>(schema, "sweep").field("speed", &Sweep::speed, {.unit = "°/s"});
    return schema;
}

} // namespace lighthouse
