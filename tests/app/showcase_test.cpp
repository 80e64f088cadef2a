#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

void addProjects() {
    QTest::addColumn<QString>("project");
    for (const char* project : {"showcase", "templates/first-person", "templates/third-person"}) {
        QTest::newRow(project) << QString(project);
    }
}

Outcome runOnExample(const QString& command, const QString& project) {
    return runDiorama(command + " " + project, DIORAMA_SOURCE_DIR "/examples");
}

} // namespace

class ShowcaseTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itHasNoProblems_data() { addProjects(); }

    /// A stale bake is one of them. `diorama bake examples/showcase` mends that.
    void itHasNoProblems() {
        QFETCH(const QString, project);
        const Outcome outcome = runOnExample("check", project);

        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.status, 0);
    }

    void itPassesItsOwnTests_data() { addProjects(); }

    void itPassesItsOwnTests() {
        QFETCH(const QString, project);
        const Outcome outcome = runOnExample("test", project);

        QVERIFY2(outcome.status == 0, (outcome.out + outcome.errors).c_str());
        QCOMPARE(outcome.errors, "");
    }
};

} // namespace diorama

DIORAMA_SUITE(ShowcaseTest)

#include "showcase_test.moc"
