#pragma once

#include "assets/files.h"
#include "editor/model/file_operation.h"

#include <memory>

namespace diorama {

/// A file or a folder that was moved to the desktop's bin. Undo fetches it back.
class BinnedFile final : public FileOperation {
public:
    static Result<std::shared_ptr<FileOperation>> moveToBin(const fs::path& file);

    explicit BinnedFile(fs::path file) : file_(std::move(file)) {}

private:
    Result<void> undo() override;
    Result<void> redo() override;

    fs::path file_;
    fs::path inBin_;
};

} // namespace diorama
