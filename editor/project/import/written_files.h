#pragma once

#include "assets/files.h"
#include "editor/model/entity_source.h"
#include "editor/model/file_operation.h"

#include <map>
#include <optional>
#include <set>

namespace diorama {

/// The files that an import has made or replaced. Undo removes the former, and gives the latter their old
/// content. It is refused if one has been changed since, or if a scene or a script would miss one.
class WrittenFiles final : public FileOperation {
public:
    /// It is to become part of the history of `source`.
    explicit WrittenFiles(EntitySource& source) : source_(source), root_(source.world().assets().root()) {}

    /// For each file before it is written, and then once.
    void willWrite(const fs::path& file);
    void finish();

    /// In place of `finish`, for an import that has failed or was cancelled.
    void takeBack();

    bool empty() const { return files_.empty(); }

private:
    /// Nothing for a file that does not exist.
    using Content = std::optional<std::string>;

    struct File {
        /// What undo or redo would put there.
        Content other;

        /// The hash of what is there now, as far as the editor knows.
        std::optional<std::size_t> known;
    };

    Result<void> undo() override;
    Result<void> redo() override { return swapContents(); }
    Result<void> restore();
    Result<void> swapContents();

    EntitySource& source_;
    fs::path root_;

    /// By project path.
    std::map<std::string, File> files_;

    /// Deepest first.
    std::set<fs::path, std::greater<>> newFolders_;
};

} // namespace diorama
