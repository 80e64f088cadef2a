#include "beacon.h"
#include "engine/render/components.h"
#include "engine/spatial/transform.h"
#include "serialization/game.h"

#include <fmt/format.h>

using namespace diorama;

/// Runs an exported game for three seconds without a window, and says what its entity "Lamp" does.
int playBriefly(const char* folder) {
    const Schema schema = lighthouse::schemaWithBeacons();
    Diagnostics diagnostics;
    const std::optional<Target> target = resolveTarget(folder, diagnostics);
    const std::unique_ptr<Game> game = target ? loadGame(schema, *target, {}, diagnostics) : nullptr;
    for (const Diagnostic& diagnostic : diagnostics) {
        fmt::print(stderr, "{}\n", diagnostic.text());
    }
    if (!game) {
        return 1;
    }

    World& world = game->world();
    const Entity lamp = world.findNamed("Lamp");
    while (world.seconds() < 3 && world.get<Transform>(lamp) != nullptr) {
        world.step(0.5);
        fmt::print("{} at {}\n", world.live(lamp, schema.idOf<Light>()) ? "lit" : "dark",
                   world.get<Transform>(lamp)->rotation.y);
    }
    return 0;
}

int main(int argc, char** argv) {
    try {
        return playBriefly(argc > 1 ? argv[1] : ".");
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
