#include "serialization/json/encoding.h"

#include <iconv.h>
#include <memory>

namespace diorama {

std::string asUtf8(std::string bytes) {
    // UTF-32 begins with the same mark, and two NULs.
    const bool isUtf16 =
        bytes.starts_with("\xFE\xFF") ||
        (bytes.starts_with("\xFF\xFE") && !bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4)));
    if (!isUtf16) {
        return bytes;
    }

    const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder(
        iconv_open("UTF-8", "UTF-16"), iconv_close);
    std::string text(2 * bytes.size(), '\0');
    char* from = bytes.data();
    char* to = text.data();
    std::size_t unread = bytes.size();
    std::size_t room = text.size();
    iconv(decoder.get(), &from, &unread, &to, &room);

    text.resize(text.size() - room);
    return unread == 0 ? text : bytes;
}

} // namespace diorama
