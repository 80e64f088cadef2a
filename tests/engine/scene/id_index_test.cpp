#include "engine/scene/id_index.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

#include <set>

namespace diorama {

class IdIndexTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itFindsJustWhatWasAddedAndNotRemoved() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& toggles) {
            const auto idOf = [](std::uint32_t number) { return std::to_string(number); };
            IdIndex index;
            std::set<std::uint32_t> present;

            for (const std::uint8_t toggle : toggles) {
                const std::uint32_t number = toggle % 24 + 1;
                if (present.erase(number) > 0) {
                    index.remove(idOf(number), number);
                } else {
                    index.add(idOf(*present.insert(number).first), number);
                }
                for (std::uint32_t each = 1; each <= 24; ++each) {
                    RC_ASSERT(index.find(idOf(each), idOf) ==
                              (present.contains(each) ? each : IdIndex::kNone));
                }
            }
            RC_ASSERT(index.size() == present.size());
        }));
    }
};

} // namespace diorama

DIORAMA_SUITE(IdIndexTest)

#include "id_index_test.moc"
