#pragma once

#include "assets/files.h"

#include <QProcessEnvironment>
#include <QStringList>

namespace diorama {

struct Outcome {
    /// -1 after a crash.
    int status = -1;
    std::string out;
    std::string errors;
};

QProcessEnvironment withoutDisplay();

Outcome runProgram(const QString& program, const QStringList& arguments, const fs::path& folder,
                   const QProcessEnvironment& environment = withoutDisplay());

/// Runs the `diorama` that was just built. `arguments` are split at spaces.
Outcome runDiorama(const QString& arguments, const fs::path& folder,
                   const QProcessEnvironment& environment = withoutDisplay());

/// Runs the editor that was just built, on this display.
Outcome runDioramaEditor(const QStringList& arguments, const fs::path& folder,
                         const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

} // namespace diorama
