#include "engine/render/gl/table.h"

#include <algorithm>

namespace diorama::gl {

void Table::fill(int unit, std::span<const std::byte> entries, int lanes) const {
    const std::size_t entrySize = lanes * sizeof(float);
    const auto count = static_cast<int>(entries.size() / entrySize);
    const int fullRows = count / kWidth;
    const int rest = count % kWidth;
    const GLenum format = lanes == 3 ? GL_RGB : GL_RGBA;

    bindTexture(unit, texture_);
    setSampling(GL_TEXTURE_2D, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, lanes == 3 ? GL_RGB32F : GL_RGBA32F, std::min(count, kWidth),
                 fullRows + (rest > 0 ? 1 : 0), 0, format, GL_FLOAT, nullptr);
    if (fullRows > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, kWidth, fullRows, format, GL_FLOAT, entries.data());
    }
    if (rest > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, fullRows, rest, 1, format, GL_FLOAT,
                        entries.last(rest * entrySize).data());
    }
}

} // namespace diorama::gl
