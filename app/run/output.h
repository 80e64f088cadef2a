#pragma once

#include "assets/result.h"
#include "engine/schema/diagnostic.h"

namespace diorama {

inline constexpr int kExitFine = 0;
inline constexpr int kExitErrors = 1;
inline constexpr int kExitWrongCall = 2;

/// Prints to standard error, and returns the exit status that they call for.
int report(std::span<const Diagnostic> diagnostics);
int report(const Result<void>& outcome);

/// Writes a file, or with "-" standard output.
Result<void> writeOutput(const std::string& file, std::string_view content);

/// The status that a program ends with, which is an error if not all of its standard output could be written.
int finishOutput(int status);

} // namespace diorama
