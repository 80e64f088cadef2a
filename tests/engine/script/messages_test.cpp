#include "tests/support/playing.h"
#include "tests/support/suite.h"

namespace diorama {

class MessagesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMessageReachesEachPatternThatIsItsPrefix() {
        Playing game(scripted("a", {"a.lua"}),
                     {{"a.lua", scriptWith("onStart", R"(local e, other = self.entity, world:create{}
            local boxes = { world:subscribe{}, world:subscribe{"hit"}, world:subscribe{"hit", e}, world:subscribe{"hit", e, 3, 4} }
            world:publish{"hit", other, 1, by = self} world:publish{"miss", e, 2} world:publish{"hit", e, 3.0}
            for _, box in ipairs(boxes) do
              local got = "" for message in box:each() do got = got .. math.tointeger(message[3]) .. (message.by == self and "!" or "") end
              print(got, (box:each()(box)))
            end)")}});

        QCOMPARE(game.run(), (Names{"1!23\tnil", "1!3\tnil", "3\tnil", "\tnil"}));
    }

    void cppAndLuaHearEachOther() {
        Playing game(
            scripted("a", {"a.lua"}),
            {{"a.lua", "local box = world:subscribe{'ping'}" +
                           scriptWith("onUpdate",
                                      "for m in box:each() do world:publish{'pong', m[2], m[3] + 1} end")}});
        Post& post = game.world().post();
        const auto answers = post.subscribe({std::string("pong"), game["a"]});

        post.publish({{std::string("ping"), game["a"], 41.0}});
        game.run();
        QCOMPARE(answers->size(), 1U);
        QCOMPARE(*answers->take()->part<double>(2), 42.0);
    }

    void aFullMailboxDropsTheOldestAndWarnsOnce() {
        Names warnings;
        Post post([&](std::string warning) { warnings.push_back(std::move(warning)); });
        const auto mailbox = post.subscribe({}, 2);

        for (const double number : {1, 2, 3, 4}) {
            post.publish({{std::string("n"), number}});
        }
        QCOMPARE(*mailbox->take()->part<double>(1), 3.0);
        QCOMPARE(warnings, Names{"a mailbox that gets 'n' is full at 2 messages, and drops the oldest"});
    }

    void aModulesMailboxOutlivesTheScriptThatRequiredIt() {
        Playing game(
            scripted("a", {"first.lua", "user.lua"}),
            {{"bus.lua", "return world:subscribe{'n'}"},
             {"first.lua", scriptWith("onAwake", "require 'bus' self:destroy()")},
             {"user.lua",
              scriptWith(
                  "onUpdate",
                  "world:publish{'n', world.frame} for m in require('bus'):each() do print(m[2]) end")}});
        QCOMPARE(game.run(2), (Names{"1", "2"}));
    }

    void aMailboxEndsWithItsScript() {
        Playing game(scripted("a", {"owner.lua", "flood.lua"}),
                     {{"owner.lua", scriptWith("onStart", "kept = world:subscribe{'n'} self:destroy()")},
                      {"flood.lua", scriptWith("onUpdate", "for i = 1, 9000 do world:publish{'n'} end")}});
        game.run(3);
        QCOMPARE(game.problems(), "");
    }

    void entityMessagesTakeEffectInOrderAtTheNextMessagesStage() {
        Playing game(scripted("a", {"a.lua"}), {{"a.lua", scriptWith("onUpdate", R"(local e = self.entity
            if world.frame == 1 then
              self.doomed = world:create{}
              world:publish{"entity.create", {name = "child", parent = e, policies = {"render"}}}
              world:publish{"entity.set_active", self.doomed, false} world:publish{"entity.destroy", self.doomed}
              world:publish{"entity.set_enabled", e, "light", false} world:publish{"entity.set_enabled", e, "lihgt", false}
            elseif world.frame == 2 then
              world:publish{"entity.set_active", e, false}
            end
            print(#e:children(), self.doomed.valid, e.light.enabled))")}});

        QCOMPARE(game.run(3), (Names{"0\ttrue\ttrue", "1\tfalse\tfalse"}));
        QCOMPARE(game.problems(), "a.lua:7:1: error: the message 'entity.set_enabled': unknown component "
                                  "'lihgt'; did you mean 'light'?\n");
    }
};

} // namespace diorama

DIORAMA_SUITE(MessagesTest)
#include "messages_test.moc"
