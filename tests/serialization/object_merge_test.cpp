#include "serialization/git/object_merge.h"
#include "serialization/json/conflict_markers.h"
#include "tests/support/suite.h"

namespace diorama {

class ObjectMergeTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aConflictFromTheFirstLetterKeepsBothSides() {
        const std::string base = "{\n  \"metallic\": 1\n}\n";
        const std::string commentAbove = "// Steel\n" + base;
        const std::string commentInside = "{\n  // Polished by hand\n  \"metallic\": 1\n}\n";

        for (const auto& [ours, theirs] :
             {std::pair(commentAbove, commentInside), {commentInside, commentAbove}}) {
            const MergedFile merged = mergeObjectFiles({base, ours, theirs}, "a.material.json");
            QVERIFY(hasErrors(merged.problems));

            const Versions<std::string> sides = versionsBetweenMarkers(merged.text).texts;
            QCOMPARE(sides.ours, ours);
            QCOMPARE(sides.theirs, theirs);
        }
    }

    void equalLinesStayOutsideTheMarkers() {
        QCOMPARE(withDifferenceMarked("a\nb 1\nc\n", "a\nb 2\nc\n"),
                 "a\n<<<<<<< ours\nb 1\n=======\nb 2\n>>>>>>> theirs\nc\n");
    }
};

} // namespace diorama

DIORAMA_SUITE(ObjectMergeTest)

#include "object_merge_test.moc"
