#include "engine/spatial/placements.h"
#include "engine/ui/input.h"
#include "serialization/game.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {

class ShowcaseTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itCanBePlayedToItsEnd() {
        Names printed;
        Diagnostics diagnostics;
        const WorldServices services{
            .print = [&](std::string_view text, const Diagnostic&) { printed.emplace_back(text); },
            .report = [&](const Diagnostic& diagnostic) { diagnostics.push_back(diagnostic); }};
        const Schema schema = builtinSchema();
        const std::unique_ptr<Game> game =
            loadGame(schema, resolveTarget(DIORAMA_SOURCE_DIR "/examples/showcase", diagnostics).value(),
                     services, diagnostics);
        QCOMPARE(textOf(diagnostics), "");

        World& world = game->world();
        const auto placeOf = [&](const std::string& name) {
            return glm::vec3(worldMatrixOf(world, world.findNamed(name))[3]);
        };
        const auto walkTo = [&](const glm::vec3& goal) {
            for (int frame = 0; frame < 600; ++frame) {
                const glm::vec3 way = goal - placeOf("Keeper");
                for (const auto& [key, along] :
                     {std::pair("d", way.x), {"a", -way.x}, {"s", way.z}, {"w", -way.z}}) {
                    world.system<Input>()->setKey(key, along > 0.2f);
                }
                world.step(1.0 / 60);
                if (std::hypot(way.x, way.z) < 0.4f) {
                    return;
                }
            }
        };

        QVERIFY(!world.active(world.findNamed("Storehouse")) && !world.active(world.findNamed("Summit")));
        for (const glm::vec3& goal :
             {placeOf("Crystal 1"), {0, 0, -5}, {0, 0, -14}, placeOf("Crystal 2"), placeOf("Crystal 3")}) {
            walkTo(goal);
        }

        QCOMPARE(printed, (Names{"Found crystal 1 of 3", "Found crystal 2 of 3", "Found crystal 3 of 3"}));
        QVERIFY(placeOf("Keeper").y > 1.1f);
        QVERIFY(world.active(world.findNamed("Summit")));
        QCOMPARE(textOf(diagnostics), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(ShowcaseTest)

#include "showcase_test.moc"
