#include "assets/image_pool.h"

namespace diorama {

Result<std::shared_ptr<const Image>> ImagePool::decode(std::string_view bytes) {
    Slot& slot = slotFor(bytes);
    const std::scoped_lock lock(slot.decoding);
    if (std::shared_ptr<const Image> known = slot.image.lock()) {
        return known;
    }

    return decodeImage(bytes).map([&](Image&& image) {
        auto shared = std::make_shared<const Image>(std::move(image));
        slot.image = shared;
        return shared;
    });
}

ImagePool::Slot& ImagePool::slotFor(std::string_view bytes) {
    const std::pair key(bytes.size(), std::hash<std::string_view>()(bytes));
    const std::scoped_lock lock(finding_);
    return slots_[key];
}

} // namespace diorama
