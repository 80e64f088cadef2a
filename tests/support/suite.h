#pragma once

#include "engine/schema/value.h"

#include <glm/vec3.hpp>

#include <QTest>
#include <functional>
#include <map>
#include <memory>
#include <string>

/// Ends a file of tests, outside any namespace.
#define DIORAMA_SUITE(Suite)                                                                                 \
    namespace diorama {                                                                                      \
    std::unique_ptr<QObject> make##Suite() {                                                                 \
        return std::make_unique<Suite>();                                                                    \
    }                                                                                                        \
    }

#define VERIFY_CONTAINS(text, part)                                                                          \
    QVERIFY2(std::string(text).find(part) != std::string::npos,                                              \
             ("'" + std::string(part) + "' is not in:\n" + std::string(text)).c_str())

namespace diorama {

using Suites = std::map<std::string, std::function<std::unique_ptr<QObject>()>>;

/// Runs the suite that the first argument names. The other arguments go to Qt Test.
int runNamedSuite(const Suites& suites, int argc, char** argv);
int runSuite(const Suites& suites, int argc, char** argv);
/// With the editor's application and theme.
int runEditorSuite(const Suites& suites, int argc, char** argv);

/// A vector that QCOMPARE finds equal to any within a thousandth.
struct Near {
    Near(const glm::vec3& vector) : value(vector) {}
    Near(float x, float y, float z) : value(x, y, z) {}

    bool operator==(const Near& other) const;

    glm::vec3 value;
};

char* toString(const Near& near);
char* toString(const Value& value);

} // namespace diorama

namespace QTest {

template <>
char* toString(const std::string& text);

template <>
char* toString(const std::vector<std::string>& texts);

} // namespace QTest
