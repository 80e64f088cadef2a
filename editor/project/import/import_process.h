#pragma once

#include "assets/importable.h"
#include <QString>

namespace diorama {

/// What `diorama import` has said.
struct ImportReport {
    /// For a folder.
    QString summary;

    /// Its warnings and errors, a line each.
    QString details;
};

/// Has the command line import a model or a folder to `output`, so that the editor needs no Assimp and stays
/// drawn. After a moment it shows the progress. It fails only if the program does not run to its end.
Result<ImportReport> runImport(const fs::path& source, const fs::path& output, const ImportUnits& units);

} // namespace diorama
