#pragma once

#include "engine/render/gl/gl_object.h"

#include <span>

namespace diorama::gl {

/// Data that a shader indexes by itself, wrapped into the rows of a texture. `entry` in common.glsl reads it.
class Table {
public:
    static constexpr int kWidth = 4096;

    /// Each entry has 3 or 4 floats. It binds the texture to `unit`.
    void fill(int unit, std::span<const std::byte> entries, int lanes = 4) const;

    GLuint texture() const { return texture_; }

private:
    TextureObject texture_;
};

} // namespace diorama::gl
