#pragma once

#include "assets/image.h"
#include <map>
#include <memory>
#include <mutex>

namespace diorama {

/// Decodes equal files once, so that all models of a kit share its atlas, even if each has a copy inside.
/// It keeps no image alive. Any thread may call it.
class ImagePool {
public:
    Result<std::shared_ptr<const Image>> decode(std::string_view bytes);

private:
    struct Slot {
        std::mutex decoding;
        std::weak_ptr<const Image> image;
    };

    Slot& slotFor(std::string_view bytes);

    std::mutex finding_;

    /// By the length and the hash of the file.
    std::map<std::pair<std::size_t, std::size_t>, Slot> slots_;
};

} // namespace diorama
