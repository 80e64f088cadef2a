#include "engine/world/mirror.h"
#include "serialization/reports.h"
#include "tests/support/random_edits.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace diorama {
namespace {

Names sortedTexts(const Diagnostics& diagnostics) {
    Names texts;
    for (const Diagnostic& diagnostic : diagnostics) {
        texts.push_back(diagnostic.text());
    }
    std::ranges::sort(texts);
    return texts;
}

} // namespace

class MirrorTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anEditedWorldEqualsOneSpawnedAfresh() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint64_t, std::uint64_t>>& seeds) {
            Stage edited;
            Scene scene = sceneOf(R"({'id': 'a', 'policies': ['render']}, {'id': 'b', 'parent': 'a'},
                                     {'id': 'c', 'parent': 'b', 'policies': ['render', 'light']})");
            Mirror mirror(scene, edited.world);

            for (const auto& [first, second] : seeds) {
                if (!mirror.apply(Edits{editFrom(first), editFrom(second)})) {
                    mirror.apply(Edits{editFrom(second)});
                }

                Stage fresh;
                const Mirror reference(scene, fresh.world);
                RC_ASSERT(dumpJson(edited.world) == dumpJson(fresh.world));
                RC_ASSERT(sortedTexts(mirror.problems()) == sortedTexts(reference.problems()));
            }
        }));
    }

    void aBrokenEntityExistsAndItsProblemGoesWhenItIsMended() {
        Stage stage;
        Scene scene =
            sceneOf("{'id': 'a', 'policies': ['render'], 'components': {'mesh': {'source': 'box'}}}");
        Mirror mirror(scene, stage.world);

        QVERIFY(stage.world.valid(stage["a"]));
        VERIFY_CONTAINS(textOf(mirror.problemsOf("a")), "did you mean 'builtin:box'?");

        QVERIFY(mirror.apply(Edits{SetValue{"a", fieldPath("mesh", "source")}}));
        QCOMPARE(textOf(mirror.problems()), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(MirrorTest)
#include "mirror_test.moc"
