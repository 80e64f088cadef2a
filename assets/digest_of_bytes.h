#pragma once

#include <cstdint>
#include <string_view>

namespace diorama {

/// FNV-1a, which unlike std::hash is the same in every build. With a digest, it goes on from that.
constexpr std::uint64_t digestOfBytes(std::string_view bytes, std::uint64_t digest = 0xcbf29ce484222325) {
    for (const char byte : bytes) {
        digest = (digest ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return digest;
}

} // namespace diorama
