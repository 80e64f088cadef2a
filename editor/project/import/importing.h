#pragma once

#include "assets/importable.h"
#include "editor/model/entity_source.h"
#include "editor/project/import/import_process.h"
#include "serialization/project_files.h"

namespace diorama {

/// Brings files and folders into the source's project, converted if need be, as one undo step unless a game
/// is playing. What it did, or why it couldn't, is announced through `notice`.
class Importer {
public:
    Importer(EntitySource& source, Gesture gesture) : source_(source), gesture_(gesture) {}

    /// Gives its path in the project. It asks for the units of the first model that doesn't say them, and
    /// uses those for the rest.
    Result<std::string> import(const fs::path& file, const std::string& folder);

private:
    Result<std::string> convertModel(const fs::path& file, const std::string& folder,
                                     const ImportOptions& options);
    Result<std::string> importFolder(const fs::path& from, const std::string& folder,
                                     const ImportOptions& options);
    Result<ImportUnits> unitsOf(const fs::path& subject);

    EntitySource& source_;
    Gesture gesture_;
    std::optional<Result<ImportUnits>> units_;

    /// Of the file that is being imported.
    ImportReport report_;
};

/// Copies a file of the project to a free name beside it, in the same way.
Result<std::string> duplicateFile(EntitySource& source, const std::string& path, Gesture gesture);

} // namespace diorama
