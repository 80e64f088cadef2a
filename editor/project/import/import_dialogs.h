#pragma once

#include "assets/importable.h"
#include <QString>
#include <optional>

namespace diorama {

/// For files that don't say how long their unit is or which way is up. It suggests the last answer, and gives
/// nothing if the user cancels.
std::optional<ImportUnits> askForUnits(const QString& subject);

/// Otherwise both are kept.
bool askToReplace(const std::string& path);

/// `details` has a line for each file that needs a look.
void showImportSummary(const QString& summary, const QString& details);

} // namespace diorama
