#include "assets/files.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

namespace diorama {

class FuzzInputsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSeedsAndPastFindingsPass() {
        for (const auto& [name, target] :
             {std::pair("scene", &fuzzScene), {"journal", &fuzzJournal}, {"model", &fuzzModel}}) {
            const fs::path folder = fs::path(DIORAMA_SOURCE_DIR) / "tests/fuzz/inputs" / name;
            const std::vector<std::string> files = listFiles(folder, SIZE_MAX);
            QVERIFY(!files.empty());
            for (const std::string& file : files) {
                QVERIFY_THROWS_NO_EXCEPTION(target(readFile(folder / file).value()));
            }
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(FuzzInputsTest)

#include "fuzz_inputs_test.moc"
