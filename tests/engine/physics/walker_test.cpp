#include "engine/spatial/transform.h"
#include "engine/ui/input.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

struct Walking : Yard {
    explicit Walking(const std::string& fields = {}, const std::string& more = {})
        : Yard(group("hero", "walker", "'position': [0, 0.51, 0]",
                     "'walker': {'speed': 3, 'eye': 1, " + fields + "}") +
               group("eye", "camera", "", "", "hero") + more) {}

    Input& input() const { return *world().system<Input>(); }
};

} // namespace

class WalkerTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itWalksWhereItLooksAtAnyFrameRate() {
        for (const double rate : kFrameRates) {
            Walking game("'sensitivity': 0.5");
            game.play(0.2, rate);
            QVERIFY(game.input().wantsMouseLocked());

            game.input().moveLockedMouse({180, -1000});
            game.play(0.2, rate);
            game.input().setKey("w", true);
            game.play(2, rate);

            VERIFY_NEAR(game.placeOf("hero"), {6, 0.51f, 0}, 0.2f);
            VERIFY_NEAR(game.world().get<Transform>(game["eye"])->rotation, {85, 0, 0}, 0.001f);
        }
    }

    void itStopsAndFreesTheMouseWhenItIsDisabled() {
        Walking game;
        game.input().setKey("d", true);
        game.play(1);
        game.setEnabled("hero", "walker", false);
        game.play(1);

        VERIFY_NEAR(game.placeOf("hero").x, 3, 0.1);
        QVERIFY(!game.input().wantsMouseLocked());
    }

    void theCameraBehindItStaysOutOfWalls() {
        Walking game("'view': 'third_person', 'distance': 5",
                     thing("wall", "collider", "'position': [0, 2, 3], 'scale': [9, 4, 1]"));
        game.play(0.2);
        VERIFY_NEAR(game.placeOf("eye"), {0, 1.51f, 2.3f}, 0.02f);

        game.world().setActive(game["wall"], false);
        game.play(0.2);
        VERIFY_NEAR(game.placeOf("eye").z, 5, 0.001);
    }

    void aScriptLocksTheMouse() {
        Playing game(scripted("a", {"a.lua"}),
                     {{"a.lua", scriptWith("onUpdate", "input.lockMouse(world.time < 0.25)")}});
        game.run();
        QVERIFY(game.world().system<Input>()->wantsMouseLocked());
        game.run(4);
        QVERIFY(!game.world().system<Input>()->wantsMouseLocked());
    }
};

} // namespace diorama

DIORAMA_SUITE(WalkerTest)
#include "walker_test.moc"
