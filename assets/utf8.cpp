#include "assets/utf8.h"

#include <iterator>
#include <utf8.h>

namespace diorama {

bool isUtf8(std::string_view text) {
    return utf8::is_valid(text.begin(), text.end());
}

std::string validUtf8(std::string_view text) {
    std::string valid;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(valid));
    return valid;
}

std::string_view withoutByteOrderMark(std::string_view text) {
    return utf8::starts_with_bom(text.begin(), text.end()) ? text.substr(3) : text;
}

} // namespace diorama
