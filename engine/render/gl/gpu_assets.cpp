#include "engine/render/gl/gpu_assets.h"

#include <array>

namespace diorama::gl {
namespace {

/// Attributes below this are the vertex's, as in mesh.vert.
constexpr GLuint kFirstInstanceAttribute = 4;

void pointAttribute(GLuint location, GLint lanes, GLsizei stride, std::size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, location >= kFirstInstanceAttribute ? 1 : 0);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes buffer offsets as pointers.
    glVertexAttribPointer(location, lanes, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
}

template <class T>
void fill(GLenum target, GLuint buffer, std::span<const T> items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

GLint wrapMode(Wrap wrap) {
    return std::array{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE}[static_cast<std::size_t>(wrap)];
}

GLenum primitiveMode(Topology topology) {
    return std::array{GL_TRIANGLES, GL_LINES, GL_POINTS}[static_cast<std::size_t>(topology)];
}

} // namespace

void GpuAssets::upload(const DrawList& list) {
    fill(GL_ARRAY_BUFFER, instances_, list.instances(), GL_STREAM_DRAW);
}

void GpuAssets::draw(const Batch& batch) {
    const std::shared_ptr<const Geometry>& geometry = batch.look.part->geometry;
    glBindVertexArray(verticesOf(geometry).layout);

    // OpenGL 4.1 has no base instance, so the attributes are pointed at the batch.
    const std::size_t first = batch.firstInstance * sizeof(Instance);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    for (GLuint row = 0; row < 3; ++row) {
        pointAttribute(kFirstInstanceAttribute + row, 4, sizeof(Instance), first + row * sizeof(glm::vec4));
    }
    pointAttribute(kFirstInstanceAttribute + 3, 4, sizeof(Instance), first + offsetof(Instance, color));
    pointAttribute(kFirstInstanceAttribute + 4, 3, sizeof(Instance), first + offsetof(Instance, metallic));

    glFrontFace(batch.look.mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(primitiveMode(geometry->topology), static_cast<GLsizei>(geometry->indices.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.instanceCount));
    ++drawCount_;
}

void GpuAssets::bind(int unit, const Texture& texture, bool srgb) {
    const auto [copy, isNew] = (srgb ? colorImages_ : dataImages_).try_emplace(texture.image);
    bindTexture(unit, copy->second);

    if (isNew) {
        const Image& image = *texture.image;
        glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    }

    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture.smooth ? GL_LINEAR : GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapMode(texture.wrapU));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapMode(texture.wrapV));
}

void GpuAssets::releaseUnused() {
    const auto orphaned = [](const auto& copy) { return copy.first.expired(); };
    std::erase_if(geometries_, orphaned);
    std::erase_if(colorImages_, orphaned);
    std::erase_if(dataImages_, orphaned);
}

const GpuAssets::Vertices& GpuAssets::verticesOf(const std::shared_ptr<const Geometry>& geometry) {
    const auto [copy, isNew] = geometries_.try_emplace(geometry);
    if (isNew) {
        glBindVertexArray(copy->second.layout);
        fill<Vertex>(GL_ARRAY_BUFFER, copy->second.vertices, geometry->vertices, GL_STATIC_DRAW);
        fill<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, copy->second.indices, geometry->indices, GL_STATIC_DRAW);

        pointAttribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
        pointAttribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal));
        pointAttribute(2, 2, sizeof(Vertex), offsetof(Vertex, uv));
        pointAttribute(3, 4, sizeof(Vertex), offsetof(Vertex, color));
    }
    return copy->second;
}

} // namespace diorama::gl
