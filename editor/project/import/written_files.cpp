#include "editor/project/import/written_files.h"

#include "serialization/atomic_file.h"
#include "serialization/references.h"

namespace diorama {
namespace {

std::optional<std::string> contentOf(const fs::path& file) {
    Result<std::string> bytes = readFile(file);
    return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

std::optional<std::size_t> hashOf(const std::optional<std::string>& content) {
    return content ? std::optional(std::hash<std::string>()(*content)) : std::nullopt;
}

} // namespace

void WrittenFiles::willWrite(const fs::path& file) {
    files_.try_emplace(pathInProject(root_, file), File{contentOf(file)});

    std::error_code error;
    for (fs::path folder = file.parent_path(); folder.has_relative_path() && !fs::exists(folder, error);
         folder = folder.parent_path()) {
        newFolders_.insert(folder);
    }
}

void WrittenFiles::finish() {
    for (auto& [path, file] : files_) {
        file.known = hashOf(contentOf(root_ / path));
    }
    std::erase_if(files_, [](const auto& entry) { return entry.second.known == hashOf(entry.second.other); });
}

Result<void> WrittenFiles::undo() {
    std::vector<std::string> removed;
    for (const auto& [path, file] : files_) {
        if (!file.other) {
            removed.push_back(path);
        }
    }

    for (const Usage& usage : findUsages(source_.world().schema(), root_, removed)) {
        if (!files_.contains(usage.file)) {
            return failure("The imported files stay, because {} was saved with a reference to them.",
                           usage.file);
        }
    }

    // What is on disk has been looked at, so this is about unsaved work.
    QStringList users;
    Q_EMIT source_.usersWanted(removed, &users);
    if (!users.isEmpty()) {
        return failure("The imported files stay, because {} uses them.", users.front().toStdString());
    }

    return restore();
}

void WrittenFiles::takeBack() {
    finish();
    if (const Result<void> restored = restore(); !restored) {
        Q_EMIT source_.notice(toQt(restored.error()));
    }
}

Result<void> WrittenFiles::restore() {
    return swapContents().map([&] {
        // Only an empty folder can be removed.
        for (const fs::path& folder : newFolders_) {
            std::error_code error;
            fs::remove(folder, error);
        }
    });
}

Result<void> WrittenFiles::swapContents() {
    for (const auto& [path, file] : files_) {
        if (hashOf(contentOf(root_ / path)) != file.known) {
            return failure("The files stay as they are, because {} has changed since.", path);
        }
    }

    for (auto& [path, file] : files_) {
        Content present = contentOf(root_ / path);
        std::error_code error;
        if (file.other) {
            fs::create_directories((root_ / path).parent_path(), error);
            if (Result<void> written = writeAtomically(root_ / path, *file.other); !written) {
                return written;
            }
        } else if (!fs::remove(root_ / path, error)) {
            return failure("{} cannot be removed: {}", path, error.message());
        }

        file.known = hashOf(file.other);
        file.other = std::move(present);
    }
    return {};
}

} // namespace diorama
