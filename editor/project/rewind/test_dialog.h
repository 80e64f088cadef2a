#pragma once

#include "serialization/scripting/test_runner.h"
#include <QWidget>

namespace diorama {

/// Runs the tests one after another as it shows them. Gives the one that the user wants to open, if any.
std::optional<TestName> showTestResults(QWidget& window, const Schema& schema, const Target& target,
                                        std::vector<TestName> tests);

} // namespace diorama
