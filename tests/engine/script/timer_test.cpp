#include "engine/script/lua/lua_system.h"
#include "tests/support/outdoors.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

Yard starting(const std::string& body) {
    return Yard(group("e", "spatial', 'script", "", kScripted), scriptWith("onStart", body));
}

} // namespace

class TimerTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void timersKeepTimeAtAnyFrameRate() {
        for (const double rate : kFrameRates) {
            Yard yard = starting(
                "local n = 0 timer.every(0.01, function() n = n + 1 end) timer.after(1.005, function() "
                "print(n >= 100 and n <= 106) end) timer.after(0.5, function() print('cancelled') "
                "end):cancel() "
                "timer.start(function() for _ = 1, 10 do timer.wait(0.11) end print(world.time < 1.16) end)");
            QCOMPARE(yard.play(0.99, rate), Names());
            QCOMPARE(yard.play(0.3, rate), (Names{"true", "true"}));
        }
    }

    void aCoroutineWaitsForATweenAndForACondition() {
        Yard yard = starting("timer.start(function() timer.wait(timer.tween(self.entity.transform, "
                             "'position', vec3(4, 0, 0), 2, {ease = 'in'})) print('there') "
                             "timer.wait(function() return world.time > 3 end) print('late') end)");
        QCOMPARE(yard.play(1), Names());
        VERIFY_NEAR(yard.placeOf("e"), {1, 0, 0}, 0.001f);
        QCOMPARE(yard.play(1.5), Names{"there"});
        VERIFY_NEAR(yard.placeOf("e"), {4, 0, 0}, 0.0f);
        QCOMPARE(yard.play(1), Names{"late"});
    }

    void theyPauseAndEndWithTheirScript() {
        Yard yard = starting("timer.every(1, function() print('tick') end)");
        yard.play(0.5);
        yard.world().setActive(yard["e"], false);
        QCOMPARE(yard.play(5), Names());
        yard.world().setActive(yard["e"], true);
        QCOMPARE(yard.play(0.6), Names{"tick"});
        yard.world().destroy(yard["e"]);
        QCOMPARE(yard.play(5), Names());
    }

    void theTimeScaleStopsAllButRealTimers() {
        Yard yard(
            thing("crate", "rigidbody', 'script", "'position': [0, 9, 0]", kScripted),
            "return {onAwake = function() world.timeScale = 0 timer.after(0.1, function() print('scaled') "
            "end) timer.after(0.5, function() print(world.dt, world.realDt > 0) end, {real = true}) end}");
        QCOMPARE(yard.play(1), Names{"0.0\ttrue"});
        QCOMPARE(yard.placeOf("crate").y, 9.0f);
    }

    void shortWaitsKeepTimeInLongFrames() {
        Yard yard =
            starting("timer.start(function() for i = 1, 41 do timer.wait(0.05) end print('done') end)");
        QCOMPARE(yard.play(1.9, 10), Names());
        QCOMPARE(yard.play(0.3, 10), Names{"done"});
    }

    void aTweenDoesNotOvershootItsFieldsRange() {
        Yard yard(
            group("e", "light', 'script", "", kScripted),
            scriptWith("onStart", "timer.tween(self.entity.light, 'intensity', 0, 1, {ease = 'back'})"));
        yard.play(2);
        QCOMPARE(yard.problems(), "");
    }

    void anErrorNamesItsLine() {
        for (const char* body : {"timer.after(0.1, function() error('oh') end)",
                                 "timer.start(function() timer.wait(0.1) error('oh') end)", "timer.wait(1)",
                                 "timer.tween(self, 'none', 1, 1)"}) {
            Yard yard = starting(body);
            yard.play(1);
            VERIFY_CONTAINS(yard.problems(), "a.lua:2:1: error");
        }
    }

    void waitingAllocatesNothing() {
        Yard yard = starting("self.x = 0 timer.every(0.05, function() end) timer.tween(self, 'x', 1, 99) "
                             "timer.start(function() while true do timer.wait(0.05) end end)");
        yard.play(1);
        const std::uint64_t before = yard.world().system<LuaSystem>()->allocations();
        yard.play(1);
        QCOMPARE(yard.world().system<LuaSystem>()->allocations(), before);
    }
};

} // namespace diorama

DIORAMA_SUITE(TimerTest)
#include "timer_test.moc"
