#include "assets/convert/ply_header.h"

#include <algorithm>
#include <sstream>

namespace diorama::convert {
namespace {

double sizeOfPlyType(const std::string& type) {
    if (type == "double" || type.ends_with("64")) {
        return 8;
    }
    if (type.ends_with("short") || type.ends_with("16")) {
        return 2;
    }
    return type.ends_with("char") || type.ends_with("8") ? 1 : 4;
}

} // namespace

Result<void> checkPlyIsWhole(std::string_view bytes) {
    constexpr std::string_view kEnd = "end_header";
    const std::size_t end = bytes.find(kEnd);
    if (end == std::string_view::npos) {
        return failure("it has no PLY header");
    }

    bool isText = false;
    double count = 0;
    double elements = 0;
    double leastBytes = 0;
    std::istringstream header{std::string(bytes.substr(0, end))};
    for (std::string line; std::getline(header, line);) {
        std::string keyword;
        std::string first;
        std::string second;
        std::istringstream(line) >> keyword >> first >> second;

        if (keyword == "format") {
            isText = first == "ascii";
        } else if (keyword == "element") {
            std::istringstream(second) >> count;
            elements += count;
        } else if (keyword == "property") {
            leastBytes += count * sizeOfPlyType(first == "list" ? second : first);
        }
    }

    // As text, each element has a line.
    const std::string_view data = bytes.substr(end + kEnd.size());
    const auto lines = std::max(std::ranges::count(data, '\n'), std::ranges::count(data, '\r')) -
                       (data.ends_with('\n') ? 1 : 0);
    if (isText ? static_cast<double>(lines) < elements : static_cast<double>(data.size()) < leastBytes) {
        return failure("it is cut off: its header lists {} vertices and faces, and it has fewer", elements);
    }
    return {};
}

} // namespace diorama::convert
