#include "engine/game_ui/game_ui.h"
#include "engine/ui/text/font.h"
#include "engine/ui/text/typesetter.h"
#include "tests/support/allocations.h"
#include "tests/support/picture.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

std::string element(const std::string& id, const std::string& policy, const std::string& rect,
                    const std::string& fields = {}, const std::string& parent = {}) {
    return fmt::format("{{'id': '{0}', 'name': '{0}', {4}'policies': ['{1}'], 'components': {{'rect': "
                       "{{{2}}}, '{1}': {{{3}}}}}}}",
                       id, policy, rect, fields, parent.empty() ? "" : "'parent': '" + parent + "', ");
}

struct Menu : Playing {
    Menu()
        : Playing(
              scripted("root", {"a.lua"}) + "," +
                  element("menu", "ui_panel", "'size': [400, 300]", "'layout': 'column', 'gap': 10", "root") +
                  "," + element("a", "ui_button", "'size': [200, 50]", "", "menu") + "," +
                  element("b", "ui_button", "'size': [200, 50]", "", "menu") + "," +
                  element("c", "ui_button", "'size': [200, 50], 'anchor': 'right'", "", "menu"),
              {{"a.lua", "return {onClick = function(self, button) print(button.name) end}"}}) {
        run();
    }

    Input& input() const { return *world().system<Input>(); }

    Names tap(const char* key) {
        input().setKey(key, true);
        input().setKey(key, false);
        return run();
    }

    glm::vec3 cornerOf(const char* id, glm::vec2 screen) const {
        return {std::ranges::find(world().system<GameUi>()->layout().layOut(screen), (*this)[id],
                                  &UiElement::entity)
                    ->min,
                0};
    }
};

std::vector<std::uint8_t> inkOf(std::string_view text) {
    FontShelf fonts;
    return typeset(text, {.size = 32}, fonts).image.rgba;
}

} // namespace

class GameUiTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void freeingALockedMouseLeavesTheFocusWhereItIs() {
        Menu menu;
        menu.input().setScreenSize({1280, 720});
        menu.input().lockMouse(true);
        menu.input().moveLockedMouse({5, 0});
        menu.run();

        menu.input().lockMouse(false);
        menu.run();
        QCOMPARE(menu.tap("enter"), Names{"a"});
    }

    void aColumnClosesUpAndScalesWithTheWindow() {
        const Menu menu;
        QCOMPARE(Near(menu.cornerOf("a", {1280, 720})), Near(540, 275, 0));
        QCOMPARE(Near(menu.cornerOf("c", {1280, 720})), Near(640, 395, 0));
        QCOMPARE(Near(menu.cornerOf("a", {2560, 2000})), Near(1080, 830, 0));

        menu.world().setActive(menu["a"], false);
        QCOMPARE(Near(menu.cornerOf("b", {1280, 720})), Near(540, 305, 0));
    }

    void theMouseKeysAndAGamepadClickButtons() {
        Menu menu;
        QCOMPARE(menu.tap("enter"), Names{"a"});
        menu.tap("up");
        QCOMPARE(menu.tap("space"), Names{"c"});
        menu.tap("tab");
        menu.input().setPadAxes({0, -1});
        menu.run(3);
        QCOMPARE(menu.tap("pad_a"), Names{"b"});

        menu.input().setMouse({700, 420});
        QCOMPARE(menu.tap("mouse_left"), Names{"c"});
        QVERIFY(menu.input().isMouseClaimed());

        menu.world().setActive(menu["menu"], false);
        QCOMPARE(menu.tap("mouse_left"), Names());
        QCOMPARE(menu.tap("enter"), Names());
    }

    void elementsAreDrawnInTreeOrderAndOnlyWhileLive() {
        const Picture picture({kCamera, element("back", "ui_panel", "'anchor': 'fill'", "'color': '#ff0000'"),
                               element("front", "ui_image", "'anchor': 'top_left', 'size': [640, 640]",
                                       "'source': 'colors.png'"),
                               element("off", "ui_panel", "'anchor': 'fill'", "'enabled': false")});
        QCOMPARE(picture.at(80, 80), "#ff0000");
        QCOMPARE(picture.at(45, 5), "#00ff00");
        QCOMPARE(picture.at(5, 45), "#0000ff");
    }

    void chineseComesFromTheSystemsFonts() {
        QVERIFY(inkOf("得") != inkOf("分"));

        const auto shot = [](const std::string& text) {
            return Picture({kCamera, element("t", "ui_text", "", "'size': 500, 'text': '" + text + "'")})
                .image;
        };
        QVERIFY(shot("得分") != shot("分得"));
        const auto inHud = [](const std::string& text) {
            return Picture({kCamera, scripted("s", {"a.lua"})},
                           {{"a.lua", scriptWith("onUpdate", "hud.text('" + text + "')")}})
                .image;
        };
        QVERIFY(inHud("得分") != inHud("分得"));
    }

    void textIsShapedAndWrapped() {
        FontShelf fonts;
        const auto sizeOf = [&](std::string_view text, float width = 0) {
            return typeset(text, {.size = 100, .width = width}, fonts).size;
        };
        QVERIFY(sizeOf("AV").x < sizeOf("A").x + sizeOf("V").x - 3);
        QCOMPARE(sizeOf("one two\n\nthree", 300).y, 4 * sizeOf("one").y);
        QCOMPARE(sizeOf("得分得分", 250).y, 2 * sizeOf("one").y);
        QVERIFY(sizeOf("bad \xff bytes").x > sizeOf("bad  bytes").x);
    }

    void aDamagedFontIsNamed() {
        const Playing game(element("t", "ui_text", "", "'font': 'a.ttf'"), {{"a.ttf", "nonsense"}});
        VERIFY_CONTAINS(game.problems(), "ui_text.font: cannot load 'a.ttf': it is damaged");

        std::string cut = readFile(DIORAMA_FONT_FILE).value();
        cut.resize(cut.size() - 100);
        QVERIFY(!decodeFont(cut));
    }

    void aSteadyFrameAllocatesNothing() {
        const Menu menu;
        const std::uint64_t before = allocationsSoFar();
        menu.world().step(0.1);
        QCOMPARE(allocationsSoFar(), before);
    }
};

} // namespace diorama

DIORAMA_SUITE(GameUiTest)
#include "game_ui_test.moc"
