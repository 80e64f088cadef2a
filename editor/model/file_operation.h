#pragma once

#include "assets/result.h"

namespace diorama {

/// Something that was done to the project's files, as a part of an undo step.
class FileOperation {
public:
    FileOperation() = default;
    FileOperation(const FileOperation&) = delete;
    FileOperation& operator=(const FileOperation&) = delete;
    virtual ~FileOperation() = default;

    /// Other programs change files too, so this may be refused. The operation then stays as it was.
    Result<void> setDone(bool isDone) {
        if (isDone == isDone_) {
            return {};
        }
        return (isDone ? redo() : undo()).map([&] { isDone_ = isDone; });
    }

    /// Whether it changes values in a file. Made while playing, it is then kept or discarded as an edit of
    /// the scene is.
    virtual bool editsValues() const { return false; }

protected:
    virtual Result<void> undo() = 0;
    virtual Result<void> redo() = 0;

private:
    bool isDone_ = true;
};

} // namespace diorama
