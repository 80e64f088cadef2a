#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>

namespace diorama {
namespace {

fs::path besideThisTest(const std::string& name) {
    return fs::path(DIORAMA_SOURCE_DIR) / "tests/engine/script" / name;
}

std::string asLua(const Value& value) {
    Names parts;
    for (const Value& item : value.items()) {
        parts.push_back(asLua(item));
    }
    for (const auto& [key, member] : value.members()) {
        parts.push_back(fmt::format("['{}'] = {}", key, asLua(member)));
    }

    if (value.isList() || value.isObject()) {
        return fmt::format("{{{}}}", fmt::join(parts, ", "));
    }
    return value.isNull() ? "nil" : jsonDocument(value, 0);
}

std::string entitiesOfCase(const Value& entities) {
    Names texts;
    for (const Value& entity : entities.items()) {
        std::vector<Value> scripts;
        for (const Value& script : entity.find("scripts")->items()) {
            scripts.push_back(Value::object({{"source", "probe.lua"},
                                             {"enabled", script["enabled"]},
                                             {"properties", script.without("enabled")}}));
        }

        Names policies = entity["camera"].isNull() ? Names() : Names{"camera"};
        if (!scripts.empty()) {
            policies.emplace_back("script");
        }

        const Value components =
            Value::object({{"camera", entity["camera"]}, {"script", Value::list(scripts)}});
        texts.push_back(jsonDocument(entity.without("scripts")
                                         .without("camera")
                                         .with("id", entity["name"])
                                         .with("policies", Value::texts(policies))
                                         .with("components", components),
                                     0));
    }
    return fmt::to_string(fmt::join(texts, ","));
}

/// From "1 A1 onStart" to "1 onStart", for one script.
Value traceOf(const Names& events, const std::string& label) {
    Names own;
    for (std::string event : events) {
        if (const std::size_t at = event.find(" " + label + " "); at != std::string::npos) {
            own.push_back(event.erase(at, label.size() + 1));
        }
    }
    return Value::texts(own);
}

} // namespace

class LifecycleCasesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesTheExpectedTraces_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<bool>("shuffled");

        for (const std::string& name : listFiles(besideThisTest("cases"), SIZE_MAX)) {
            if (name.ends_with(".json")) {
                QTest::addRow("%s", name.c_str()) << name.c_str() << false;
                QTest::addRow("%s, shuffled", name.c_str()) << name.c_str() << true;
            }
        }
    }

    void givesTheExpectedTraces() {
        QFETCH(const QString, file);
        QFETCH(const bool, shuffled);
        Diagnostics none;
        const Value test =
            readJson(readSource(besideThisTest("cases/" + file.toStdString()), none).value(), none).value();

        Playing game(entitiesOfCase(test["entities"]),
                     {{"probe.lua", readFile(besideThisTest("probe.lua")).value()},
                      {"case.lua", "return " + asLua(Value::object({{"scene", test["entities"]},
                                                                    {"actions", test["actions"]}}))}});
        if (shuffled) {
            game.world().shuffle(1);
        }
        const Names events = game.run(static_cast<int>(test["frames"].number()));
        QCOMPARE(game.problems(), "");

        std::size_t expected = 0;
        for (const auto& [label, trace] : test.find("expect")->members()) {
            QCOMPARE(traceOf(events, label), trace);
            expected += trace.items().size();
        }
        QCOMPARE(events.size(), expected);

        for (const Value& pair : test.find("before")->items()) {
            QVERIFY(std::ranges::count(events, pair.items()[1].text()) > 0);
            QVERIFY2(std::ranges::find(events, pair.items()[0].text()) <
                         std::ranges::find(events, pair.items()[1].text()),
                     shortText(pair).c_str());
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(LifecycleCasesTest)
#include "lifecycle_cases_test.moc"
