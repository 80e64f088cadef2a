#include "serialization/json/quick_reader.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace diorama {
namespace {

/// Whatever the quick reader takes, the careful one takes too, with the same value and no complaint.
bool readersAgree(const std::string& text) {
    const SourceMap source("", text);
    Diagnostics diagnostics;
    const std::optional<Value> quick = readQuickly(source, {});
    return !quick || (quick == readCarefully(source, diagnostics) && diagnostics.empty());
}

} // namespace

class QuickReaderTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itTakesPlainJsonAndSharesEqualValues() {
        const std::optional<Value> value = readQuickly(
            {"",
             jsonText(
                 "[{'a': [1, 'x']}, {'a': [1, 'x']}, {'a': [1, 'x']}, [0], [false], [null], [-0.0, 1e3]]\n")},
            {});
        QCOMPARE(value.value(), json("[{'a': [1, 'x']}, {'a': [1, 'x']}, {'a': [1, 'x']}, [0], [false], "
                                     "[null], [0, 1000]] // for the careful one"));
        QCOMPARE(value->items()[2].identity(), value->items()[1].identity());
    }

    void itLeavesEveryFaultToTheCarefulReader() {
        for (const char* text :
             {"[01]",        "[1.]",        "[.5]",   "[-]",  "[1e]",  "[+1]", "[-inf]",           "[1e999]",
              "[nul]",       "[nulls]",     "[tru]",  "[1,]", "[1] 2", "[1]]", "{'a': 1, 'a': 2}", "{'a' 1}",
              "['\\ud800']", "['\\udc00']", "['\t']", "[1 2]"}) {
            QVERIFY2(!readQuickly({"", jsonText(text)}, {}), text);
        }
    }

    void bothReadersAgreeOnEveryShortRunOfTokens() {
        Names runs{""};
        for (std::size_t i = 0; runs[i].size() < 5; ++i) {
            for (const char token : std::string_view("{}[]:,s1")) {
                runs.push_back(runs[i] + token);
            }
        }

        for (const std::string& run : runs) {
            const std::string tokens = QString::fromStdString(run).replace("s", "'a'").toStdString();
            for (const std::string& text : {"[" + tokens + "]", "{'k':" + tokens + "}"}) {
                QVERIFY2(readersAgree(jsonText(text)), text.c_str());
            }
        }
    }

    void bothReadersAgreeOnEveryDigit() {
        QVERIFY(rc::check([](std::int32_t whole, std::uint32_t fraction) {
            RC_ASSERT(readersAgree(fmt::format("[{0}.{1}, {0}, 0.{1:09}]", whole, fraction)));
        }));
    }

    void bothReadersAgreeOnDamagedText() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& changes) {
            constexpr std::string_view kLetters = "0123456789.eE-+,:[]{}\"\\ ntu";
            const std::string whole = jsonText(
                "{'a': [0.10, -12, 1e-7, 12345678901234567890, true, null], 'b\\n': {'c': '\\u00e4'}}");
            for (const auto& [place, letter] : changes) {
                std::string text = whole;
                text[place % text.size()] = kLetters[letter % kLetters.size()];
                RC_ASSERT(readersAgree(text));
            }
        }));
    }
};

} // namespace diorama

DIORAMA_SUITE(QuickReaderTest)

#include "quick_reader_test.moc"
