#include "editor/viewport/viewport.h"
#include "tests/editor/driver.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include <QPushButton>

namespace diorama {
namespace {

constexpr const char* kBagPlugin = R"(ecs.component("bag", {
  items = { type = "list", of = { type = "record", fields = { name = "", count = 1 } } },
  sizes = { type = "list", of = "number", default = { 3, 4 } }, fade = { type = "curve" },
})
ecs.policy("bag", { components = { "bag" } }))";

constexpr const char* kTeamPlugin = R"(
editor.command { name = "Row", parameters = { count = 2, fails = false }, run = function(given)
  for index = 1, given.count do editor.create { id = "row" .. index } end
  assert(not given.fails, "as asked")
end }
local function sow(event) editor.create { policies = { "spatial" }, components = { transform = { position = event.point } } } end
editor.tool { name = "Sow", press = sow, release = sow, guides = function(event) return { { at = event.origin, text = "x" } } end }
editor.check { name = "Named", run = function(report)
  for _, id in ipairs(editor.entities("light")) do if editor.get(id, "name") == "" then report(id, "it has no name") end end
end })";

Folder::Files teamProject() {
    return {{"diorama.json", jsonText("{'diorama': 1, 'main': 'scene.scene.json', 'plugins': ['bag.lua'], "
                                      "'editor_plugins': ['team.lua']}")},
            {"bag.lua", kBagPlugin},
            {"team.lua", kTeamPlugin},
            {"p.scene.json", sceneText("{'id': 'a', 'policies': ['bag'], 'components': {'bag': {'items': "
                                       "[{'key': 'k', 'name': 'axe'}]}}}")}};
}

} // namespace

class ExtensionTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsAreEditedForSeveralEntitiesAtOnce() {
        Driver editor("{'id': 'a', 'policies': ['bag'], 'components': {'bag': {'items': [{'name': 'axe'}, "
                      "{'name': 'pin'}]}}},"
                      "{'id': 'b', 'policies': ['bag'], 'components': {'bag': {'items': [{'key': 'x'}, "
                      "{'key': 'y'}, {'key': 'z'}]}}}",
                      builtinSchema(), teamProject());
        editor.source().select({"a", "b"});
        editor.enter("bag.items.1.count", "7");
        editor.click("bag.items.1.up");
        editor.click("bag.items.1.remove");
        editor.enter("bag.sizes.1", "9");

        QCOMPARE(editor.written("a", "bag.items"), json("[{'key': '1', 'name': 'pin', 'count': 7}]"));
        QCOMPARE(editor.written("b", "bag.items"), json("[{'key': 'y', 'count': 7}, {'key': 'z'}]"));
        QCOMPARE(editor.written("b", "bag.sizes"), json("[3, 9]"));
        QCOMPARE(editor.document().history().count(), 4);
    }

    void aMembersOverrideNamesOnlyWhatChanged() {
        Driver editor("{'id': 'i', 'prefab': 'p.scene.json'}", builtinSchema(), teamProject());
        editor.source().select({"i/a"});
        editor.enter("bag.items.0.count", "5");
        editor.click("bag.items.add");
        editor.enter("bag.items.1.name", "pin");

        const Value items =
            editor.source().authored("i").extras["overrides"]["a"]["components"]["bag"]["items"];
        QCOMPARE(items["k"], json("{'count': 5}"));
        QCOMPARE(items.members().back().value["name"], Value("pin"));
        QCOMPARE(textOf(editor.source().problemsOf("i/a")), "");
    }

    void aCommandAsksAndIsOneStepOrNone() {
        Driver editor("{'id': 'a'}", builtinSchema(), teamProject());
        const auto run = [&](const char* count) {
            editor.expectDialog([count](QDialog& form) {
                auto& box = *form.findChild<QWidget*>("parameters.count")->findChild<QLineEdit*>();
                Driver::click(box, box.rect().center());
                Driver::press(QKeySequence::SelectAll);
                Driver::type(count);
                for (QPushButton* button : form.findChildren<QPushButton*>()) {
                    if (button->text() == "&Run") {
                        Driver::click(*button, button->rect().center());
                    }
                }
            });
            editor.choose({"Tools", "Row…"});
        };

        run("3");
        QCOMPARE(outlineOf(editor.world()), "a row1 row2 row3");
        Driver::press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(outlineOf(editor.world()), "a");

        editor.expectDialog([](QDialog& form) {
            form.findChild<QWidget*>("parameters.fails")->findChild<QAbstractButton*>()->click();
            form.accept();
        });
        editor.choose({"Tools", "Row…"});
        QCOMPARE(outlineOf(editor.world()), "a");
        QVERIFY(!editor.document().history().canRedo() && !editor.document().isModified());
    }

    void aToolsStrokeIsOneStepAndEscTakesItBack() {
        Driver editor("{'id': 'a'}", builtinSchema(), teamProject());
        editor.choose({"Tools", "Sow"});
        const std::vector<QPoint> path{editor.pixelOf({0, 0, 0}), editor.pixelOf({1, 0, 0})};

        Driver::stroke(editor.viewport(), path, {}, Qt::LeftButton, [] { Driver::press(Qt::Key_Escape); });
        QCOMPARE(editor.world().size(), 1U);
        Driver::stroke(editor.viewport(), path);
        QCOMPARE(editor.world().size(), 3U);
        QCOMPARE(editor.document().history().count(), 1);
    }

    void aLightsRangeHasAHandle() {
        Driver editor(
            "{'id': 'a', 'policies': ['light'], 'components': {'light': {'type': 'point', 'range': 2}}}");
        editor.source().select({"a"});
        Driver::stroke(editor.viewport(), {editor.pixelOf({-2, 0, 0}), editor.pixelOf({-3, 0, 0})},
                       Qt::ControlModifier);
        QCOMPARE(editor.written("a", "light.range"), Value(3));
    }

    void aRuleIsReportedByThePanelAndByCheck() {
        Driver editor("{'id': 'a', 'policies': ['light']}", builtinSchema(), teamProject());
        VERIFY_CONTAINS(textOf(editor.source().problems(9)), "Named: it has no name");

        const Outcome checked = runDiorama("check .", editor.folder.path());
        QCOMPARE(checked.status, 1);
        VERIFY_CONTAINS(checked.out + checked.errors, "Named: it has no name");

        editor.folder.write("team.lua", "editor.check { name = 'Broken' }");
        Driver::waitFor([&] {
            return textOf(editor.source().problems(9)).find("'Broken' needs a function called run") !=
                   std::string::npos;
        });
    }

    void aHeadlessLayoutScriptChangesNothingTheSecondTime() {
        const Folder folder;
        folder.write("make.lua", "editor.new() editor.create { id = 'floor', policies = { 'render' } } "
                                 "editor.save('a.scene.json')");
        folder.write("lay.lua", R"(editor.open("a.scene.json")
            editor.group("Lay", function()
              local _, point = editor.raycast({ 0, 9, 0 }, { 0, -1, 0 }, nil, editor.exists("lamp") and "lamp" or nil)
              editor.create { id = "lamp", parent = "floor", policies = { "light" }, components = { transform = { position = point }, light = { type = "point", range = 2 } } }
              editor.create { id = "other" }
            end)
            editor.save() editor.undo() print(#editor.entities()) editor.quit())");
        const auto run = [&](const char* script) {
            const Outcome outcome =
                runDioramaEditor({"--headless", "--script", script}, folder.path(), withoutDisplay());
            return std::to_string(outcome.status) + outcome.out + outcome.errors;
        };

        QCOMPARE(run("make.lua"), "0");
        QCOMPARE(run("lay.lua"), "01\n");
        const std::string laid = folder.read("a.scene.json");
        VERIFY_CONTAINS(laid, "[0, 0.5, 0]");
        QCOMPARE(run("lay.lua"), "03\n");
        QCOMPARE(folder.read("a.scene.json"), laid);
    }

    void aListThatIsEditedWhilePlayingKeepsItsKeys() {
        Driver editor("{'id': 'a', 'policies': ['bag'], 'components': {'bag': {'items': [{'key': 'x', "
                      "'name': 'axe'}, {'key': 'y'}]}}}",
                      builtinSchema(), teamProject());
        QVERIFY(editor.window.play().play());
        editor.source().select({"a"});
        editor.click("bag.items.1.up");
        editor.enter("bag.items.0.count", "4");

        editor.answer("Keep Ticked");
        editor.window.play().stop(PlayControls::Changes::Offer);
        QCOMPARE(editor.written("a", "bag.items"),
                 json("[{'key': 'y', 'count': 4}, {'key': 'x', 'name': 'axe'}]"));
    }

    void scriptsNameItemsByKeyEvenInADefault() {
        Driver editor("{'id': 'a', 'policies': ['bag']}", builtinSchema(), teamProject());
        QVERIFY(editor.window.scripts().run(
            editor.folder.write("s.lua", "editor.set('a', 'bag.sizes.1', editor.get('a', 'bag.sizes.0') + 5) "
                                         "assert(not pcall(editor.get, 'a', 'bag.sizes.2'))")));
        QCOMPARE(editor.written("a", "bag.sizes"), json("[3, 8]"));
    }

    void scriptsEmptyListsAndKeepTheKeysOfItems() {
        Driver editor("{'id': 'a', 'policies': ['bag'], 'components': {'bag': {'items': [{'name': 'axe'}]}}}",
                      builtinSchema(), teamProject());
        QVERIFY(editor.window.scripts().run(editor.folder.write(
            "s.lua", "editor.set('a', 'bag.sizes', {}) local items = editor.get('a', 'bag.items') "
                     "table.insert(items, 1, {name = 'first'}) editor.set('a', 'bag.items', items)")));

        QCOMPARE(editor.written("a", "bag.sizes"), json("[]"));
        QCOMPARE(editor.document().authored("a").get(fieldPath("bag", "items") / "0" / "name").value(),
                 Value("axe"));
    }
};

} // namespace diorama

DIORAMA_SUITE(ExtensionTest)
#include "extension_test.moc"
