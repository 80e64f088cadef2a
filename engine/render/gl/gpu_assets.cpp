#include "engine/render/gl/gpu_assets.h"

#include <array>

namespace diorama::gl {
namespace {

/// Attributes below this are the vertex's, as in mesh.vert.
constexpr GLuint kFirstInstanceAttribute = 8;

void pointAttribute(GLuint location, GLint lanes, GLsizei stride, std::size_t offset,
                    GLenum type = GL_FLOAT) {
    glEnableVertexAttribArray(location);
    glVertexAttribDivisor(location, location >= kFirstInstanceAttribute ? 1 : 0);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes buffer offsets as pointers.
    glVertexAttribPointer(location, lanes, type, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
}

template <class T>
void fill(GLenum target, GLuint buffer, std::span<const T> items, GLenum usage) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(items.size_bytes()), items.data(), usage);
}

void fillVertices(GLuint buffer, std::span<const Vertex> vertices, GLenum usage) {
    fill(GL_ARRAY_BUFFER, buffer, vertices, usage);
    pointAttribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
    pointAttribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal));
    pointAttribute(2, 2, sizeof(Vertex), offsetof(Vertex, uv));
    pointAttribute(3, 4, sizeof(Vertex), offsetof(Vertex, color));
    pointAttribute(4, 2, sizeof(Vertex), offsetof(Vertex, secondUv));
    pointAttribute(5, 4, sizeof(Vertex), offsetof(Vertex, tangent));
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
    if (!list.poseRows().empty()) {
        poseRows_.fill(std::as_bytes(list.poseRows()), 4);
    }
}

Variant GpuAssets::variantFor(const Batch& batch) {
    const BatchKey& key = batch.key;
    Variant variant{.skinned = key.deformation != nullptr && key.deformation->bindingCount > 0,
                    .morphed = key.deformation != nullptr && !key.deformation->unposed->morphs.empty(),
                    .masked = key.material->alphaMode == AlphaMode::Mask,
                    .blended = key.blended};

    for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
        variant.maps.at(slot) = key.material->maps.at(slot).image != nullptr;
    }
    variant.maps[kColorMap] |= key.texture != nullptr;
    variant.tangents = variant.maps[kNormalMap] && key.geometry->hasTangents;
    return variant;
}

void GpuAssets::draw(const Batch& batch, const Variant& variant, const Program& program) {
    const Geometry* geometry = batch.key.geometry;
    bindMaps(batch, variant, program);
    bindVertices(batch, program);

    // OpenGL 4.1 has no base instance, so the attributes are pointed at the batch.
    const std::size_t first = batch.firstInstance * sizeof(Instance);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    for (GLuint row = 0; row < 3; ++row) {
        pointAttribute(kFirstInstanceAttribute + row, 4, sizeof(Instance), first + row * sizeof(glm::vec4));
    }
    pointAttribute(kFirstInstanceAttribute + 3, 4, sizeof(Instance), first + offsetof(Instance, color));
    pointAttribute(kFirstInstanceAttribute + 4, 4, sizeof(Instance), first + offsetof(Instance, metallic));

    glFrontFace(batch.key.mirrored ? GL_CW : GL_CCW);
    glDrawElementsInstanced(primitiveMode(geometry->topology), static_cast<GLsizei>(geometry->indices.size()),
                            GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(batch.instanceCount));
    ++drawCount_;
}

void GpuAssets::Table::fill(std::span<const std::byte> texels, int lanes) const {
    constexpr int kWidest = 4096;
    const std::size_t texelSize = lanes * sizeof(float);
    const auto count = static_cast<int>(texels.size() / texelSize);
    const int width = std::min(count, kWidest);
    const int fullRows = count / width;
    const int rest = count % width;
    const GLenum format = lanes == 3 ? GL_RGB : GL_RGBA;

    bindTexture(kPoseUnit, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, lanes == 3 ? GL_RGB32F : GL_RGBA32F, width, fullRows + (rest > 0 ? 1 : 0),
                 0, format, GL_FLOAT, nullptr);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, fullRows, format, GL_FLOAT, texels.data());
    if (rest > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, fullRows, rest, 1, format, GL_FLOAT,
                        texels.last(rest * texelSize).data());
    }
}

void GpuAssets::bindMaps(const Batch& batch, const Variant& variant, const Program& program) {
    // Packed as maps.glsl reads them.
    std::array<glm::vec4, std::size_t{2} * kMapSlots> placements{};
    for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
        if (variant.maps.at(slot)) {
            const Texture texture = slot == kColorMap && batch.texture != nullptr
                                        ? Texture{*batch.texture}
                                        : batch.key.material->maps.at(slot);
            bind(static_cast<int>(slot), texture, slot == kColorMap || slot == kEmissionMap);
            placements.at(2 * slot) = {texture.uvTransform[0], texture.uvTransform[1]};
            placements.at(2 * slot + 1) = {texture.uvTransform[2], texture.usesSecondUv, 0};
        }
    }

    program.set("mapPlacements", placements);
    program.set("alphaCutoff", batch.key.material->alphaCutoff);
}

void GpuAssets::bindVertices(const Batch& batch, const Program& program) {
    const Deformation* deformation = batch.key.deformation;
    const Vertices& stored = verticesOf(deformation != nullptr ? deformation->unposed : batch.part->geometry);
    glBindVertexArray(batch.key.deformed != nullptr ? deformed_.layout : stored.layout);

    if (batch.key.deformed != nullptr) {
        fillVertices(deformed_.vertices, *batch.key.deformed, GL_STREAM_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stored.indices);
    } else if (deformation != nullptr) {
        bindTexture(kPoseUnit, poseRows_.texture);
        bindTexture(kMorphUnit, stored.morphs ? GLuint{stored.morphs->texture} : 0);
        program.set("firstBinding", static_cast<int>(deformation->firstBinding));
        program.set("firstWeight", static_cast<int>(deformation->firstWeight));
        program.set("morphCount", static_cast<int>(deformation->unposed->morphCount()));
        program.set("vertexCount", static_cast<int>(deformation->unposed->vertices.size()));
    }
}

void GpuAssets::bind(int unit, const Texture& texture, bool srgb) {
    const auto [copy, isNew] = (srgb ? colorImages_ : dataImages_).try_emplace(texture.image);
    bindTexture(unit, copy->second);

    if (isNew) {
        const Image& image = *texture.image;
        glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
        glGenerateMipmap(GL_TEXTURE_2D);
    }

    const GLint mipmapped = texture.smoothFromAfar ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
    const GLint plain = texture.smoothFromAfar ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texture.mipmapped ? mipmapped : plain);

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
    Vertices& stored = copy->second;
    if (!isNew) {
        return stored;
    }

    glBindVertexArray(stored.layout);
    fillVertices(stored.vertices, geometry->vertices, GL_STATIC_DRAW);
    fill<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, stored.indices, geometry->indices, GL_STATIC_DRAW);

    if (!geometry->influences.empty()) {
        fill<Influence>(GL_ARRAY_BUFFER, stored.influences.emplace(), geometry->influences, GL_STATIC_DRAW);
        pointAttribute(6, 4, sizeof(Influence), offsetof(Influence, joints), GL_UNSIGNED_SHORT);
        pointAttribute(7, 4, sizeof(Influence), offsetof(Influence, weights));
    }
    if (!geometry->morphs.empty()) {
        stored.morphs.emplace(Table{}).fill(std::as_bytes(std::span(geometry->morphs)), 3);
    }
    return stored;
}

} // namespace diorama::gl
