#include "serialization/new_project.h"
#include "serialization/project.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {

class NewProjectTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachTemplateMakesAGameOfItsOwnThatPassesItsTests() {
        const Folder folder;
        std::set<std::string> ids;
        for (const ProjectTemplate& each : kProjectTemplates) {
            for (const char* copy : {"-a", "-b"}) {
                const QString name = QString::fromUtf8(each.name) + copy;
                QCOMPARE(
                    runDiorama("new " + name + " --template " + QString::fromUtf8(each.name), folder.path())
                        .errors,
                    "");

                Diagnostics problems;
                ids.emplace(projectAround(folder / name.toStdString(), problems).settings["id"].text());
            }

            const fs::path made = folder / (std::string(each.name) + "-a");
            QCOMPARE(runDiorama("check .", made).errors, "");
            QCOMPARE(runDiorama("test .", made).status, 0);
        }
        QCOMPARE(ids.size(), 2 * kProjectTemplates.size());
    }

    /// The template's own tests leave these out, since users delete its obstacles.
    void theThirdPersonClimbsStairsAndKeepsItsCameraOutOfWalls() {
        const Folder folder;
        QCOMPARE(runDiorama("new . --template third-person", folder.path()).status, 0);
        folder.write("tests/main.test.lua", R"(return {
            stairs = function()
                test.press("forward")
                test.waitUntil(function() return world:find("Player"):worldPosition().y > 1.95 end)
            end,
            wall = function()
                local wall = world:find("Wall"):worldPosition()
                test.wait(10)
                world:find("Player"):setWorldPosition(vec3(wall.x + 2, 0.1, wall.z - 2))
                test.wait(10)
                assert(world:find("Camera"):worldPosition().z < wall.z - 0.25)
            end})");
        QCOMPARE(runDiorama("test .", folder.path()).status, 0);
    }

    void aTemplateOverwritesNothing() {
        const Folder folder;
        folder.write("game/tests/main.test.lua", "mine");

        VERIFY_CONTAINS(runDiorama("new game --template first-person", folder.path()).errors,
                        "'game/tests/main.test.lua' exists already");
        QCOMPARE(listFiles(folder / "game", 100), Names{"tests/main.test.lua"});
        QCOMPARE(runDiorama("new other --template fourth-person", folder.path()).status, 2);
    }
};

} // namespace diorama

DIORAMA_SUITE(NewProjectTest)

#include "new_project_test.moc"
