#include "tests/support/suite.h"

#include "serialization/json/json_writer.h"

#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <QCoreApplication>

namespace diorama {

int runNamedSuite(const Suites& suites, int argc, char** argv) {
    const auto suite = suites.find(argc > 1 ? argv[1] : "");
    if (suite != suites.end()) {
        return QTest::qExec(suite->second().get(), argc - 1, argv + 1);
    }

    fmt::print(stderr, "Name one of these suites:\n");
    for (const auto& [name, make] : suites) {
        fmt::print(stderr, "  {}\n", name);
    }
    return 2;
}

int runSuite(const Suites& suites, int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    return runNamedSuite(suites, argc, argv);
}

bool Near::operator==(const Near& other) const {
    return glm::distance(value, other.value) < 1e-3f;
}

char* toString(const Near& near) {
    return qstrdup(fmt::format("({}, {}, {})", near.value.x, near.value.y, near.value.z).c_str());
}

char* toString(const Value& value) {
    std::string text;
    appendJson(text, value);
    return qstrdup(text.c_str());
}

} // namespace diorama

template <>
char* QTest::toString(const std::string& text) {
    return qstrdup(text.c_str());
}

template <>
char* QTest::toString(const std::vector<std::string>& texts) {
    return qstrdup(fmt::format("{}", texts).c_str());
}
