#include "engine/render/gl/gpu_assets.h"

#include <array>
#include <bit>

namespace diorama::gl {
namespace {

/// Attributes below this are the vertex's, as in mesh.vert.
constexpr GLuint kFirstInstanceAttribute = 8;

constexpr GLenum kAnisotropicSamples = 0x84FE;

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

void supplyParameters(const PbrMaterial& material, const Program& program) {
    for (std::size_t index = 0; index < material.parameters.size(); ++index) {
        const SurfaceParameter& parameter = material.function->parameters[index];
        const glm::vec4& value = material.parameters[index];
        if (parameter.type == SurfaceParameter::Type::Vec4) {
            program.set(parameter.uniform.c_str(), value);
        } else if (parameter.type == SurfaceParameter::Type::Vec3) {
            program.set(parameter.uniform.c_str(), glm::vec3(value));
        } else {
            program.set(parameter.uniform.c_str(), value.x);
        }
    }
}

/// The levels follow the whole geometry in one buffer. Gives the first index of one, and their number.
std::pair<std::size_t, std::size_t> indicesOf(const Geometry& geometry, std::size_t level) {
    std::pair<std::size_t, std::size_t> run{0, geometry.indices.size()};
    for (const DetailLevel& coarser : std::span(geometry.levels).first(level)) {
        run = {run.first + run.second, coarser.indices.size()};
    }
    return run;
}

GLenum primitiveMode(Topology topology) {
    return std::array{GL_TRIANGLES, GL_LINES, GL_POINTS}[static_cast<std::size_t>(topology)];
}

} // namespace

void GpuAssets::upload(const DrawList& list) {
    fill(GL_ARRAY_BUFFER, instances_, list.instances(), GL_STREAM_DRAW);
    if (!list.poseRows().empty()) {
        poseRows_.fill(kPoseUnit, std::as_bytes(list.poseRows()));
    }
}

Variant GpuAssets::variantFor(const Batch& batch) {
    const BatchKey& key = batch.key;
    const PbrMaterial& material = *key.material;

    Variant variant;
    for (std::size_t slot = 0; slot < kMapSlots && variant.maps.count() < kMostMapsDrawn; ++slot) {
        variant.maps[slot] = material.maps.at(slot).image || (slot == kColorMap && key.texture != nullptr);
    }

    const bool hasFrame =
        variant.maps[kNormalMap] || variant.maps[kClearcoatNormalMap] || material.anisotropy > 0;
    const bool hasOwnSpecular = material.ior != 1.5f || material.specular != 1 ||
                                material.specularColor != glm::vec3(1) || variant.maps[kSpecularMap] ||
                                variant.maps[kSpecularColorMap];
    return variant.with(kTangents, hasFrame && key.geometry->hasTangents)
        .with(kSkinned, key.deformation != nullptr && key.deformation->bindingCount > 0)
        .with(kMorphed, key.deformation != nullptr && !key.deformation->unposed->morphs.empty())
        .with(kMasked, material.alphaMode == AlphaMode::Mask)
        .with(kAlphaBlends, key.blendsByAlpha)
        .with(kSpecular, hasOwnSpecular)
        .with(kTransmission, material.transmission > 0)
        .with(kClearcoat, material.clearcoat > 0)
        .with(kSheen, material.sheenColor != glm::vec3(0))
        .with(kIridescence, material.iridescence > 0)
        .with(kAnisotropy, material.anisotropy > 0);
}

void GpuAssets::draw(const Batch& batch, const Variant& variant, const Program& program) {
    const Geometry* geometry = batch.key.geometry;
    bindMaps(batch, variant, program);
    bindVertices(batch, program);

    // OpenGL 4.1 has no base instance, so the attributes are pointed at the batch.
    const std::size_t first = batch.firstInstance * sizeof(Instance);
    glBindBuffer(GL_ARRAY_BUFFER, instances_);
    for (GLuint vector = 0; vector < sizeof(Instance) / sizeof(glm::vec4); ++vector) {
        pointAttribute(kFirstInstanceAttribute + vector, 4, sizeof(Instance),
                       first + vector * sizeof(glm::vec4));
        glVertexAttribDivisor(kFirstInstanceAttribute + vector, 1);
    }

    glFrontFace(batch.key.mirrored ? GL_CW : GL_CCW);
    const auto [start, count] = indicesOf(*geometry, batch.key.level);
    glDrawElementsInstanced(primitiveMode(geometry->topology), static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                            std::bit_cast<const void*>(start * sizeof(std::uint32_t)),
                            static_cast<GLsizei>(batch.instanceCount));
    ++drawCount_;
}

void GpuAssets::bindMaps(const Batch& batch, const Variant& variant, const Program& program) {
    const PbrMaterial& material = *batch.key.material;

    // Packed as maps.glsl reads them.
    std::array<glm::vec4, 2 * kMostMapsDrawn> placements{};
    std::size_t unit = 0;
    for (std::size_t slot = 0; slot < kMapSlots; ++slot) {
        if (variant.maps[slot]) {
            const Texture texture = slot == kColorMap && batch.texture != nullptr ? Texture{*batch.texture}
                                                                                  : material.maps.at(slot);
            bind(static_cast<int>(unit), texture,
                 slot == kColorMap || slot == kEmissionMap || slot == kSpecularColorMap ||
                     slot == kSheenColorMap);
            placements.at(2 * unit) = {texture.uvTransform[0], texture.uvTransform[1]};
            placements.at(2 * unit + 1) = {texture.uvTransform[2], texture.usesSecondUv, 0};
            ++unit;
        }
    }

    program.set("mapPlacements", std::span(placements).first(2 * unit));
    program.set("alphaCutoff", material.alphaCutoff);
    program.set("transmission", material.transmission);
    if (material.function) {
        supplyParameters(material, program);
    }
    for (std::size_t stack = 0; stack < material.stacks.size() && material.stacks.at(stack); ++stack) {
        bindStack(static_cast<int>(kMostMapsDrawn - material.stacks.size() + stack),
                  material.stacks.at(stack), stack == 0);
    }
}

void GpuAssets::bindStack(int unit, const std::shared_ptr<const Image>& stack, bool srgb) {
    const auto [copy, isNew] = (srgb ? colorImages_ : dataImages_).try_emplace(stack);
    bindTexture(unit, copy->second, GL_TEXTURE_2D_ARRAY);
    if (isNew) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, stack->width, stack->width,
                     stack->height / stack->width, 0, GL_RGBA, GL_UNSIGNED_BYTE, stack->rgba.data());
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
        if (anisotropy_ > 1) {
            glTexParameterf(GL_TEXTURE_2D_ARRAY, kAnisotropicSamples, anisotropy_);
        }
    }
}

void GpuAssets::bindVertices(const Batch& batch, const Program& program) {
    const Deformation* deformation = batch.key.deformation;
    const Vertices& stored = verticesOf(deformation != nullptr ? deformation->unposed : batch.part->geometry);
    glBindVertexArray(batch.key.deformed != nullptr ? deformed_.layout : stored.layout);

    if (batch.key.deformed != nullptr) {
        fillVertices(deformed_.vertices, *batch.key.deformed, GL_STREAM_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stored.indices);
    } else if (deformation != nullptr) {
        bindTexture(kPoseUnit, poseRows_.texture());
        bindTexture(kMorphUnit, stored.morphs ? stored.morphs->texture() : 0);
        program.set("firstBinding", static_cast<int>(deformation->firstBinding));
        program.set("firstWeight", static_cast<int>(deformation->firstWeight));
        program.set("morphCount", static_cast<int>(deformation->unposed->morphCount()));
        program.set("vertexCount", static_cast<int>(deformation->unposed->vertices.size()));
    }
}

GLuint GpuAssets::bind(int unit, const Texture& texture, bool srgb) {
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

    // Art that is meant to show its pixels keeps them, and some drivers would smear a tiny palette.
    if (anisotropy_ > 1) {

        const bool isSmooth = texture.smooth && texture.smoothFromAfar && texture.mipmapped &&
                              std::min(texture.image->width, texture.image->height) >= 32;
        glTexParameterf(GL_TEXTURE_2D, kAnisotropicSamples, isSmooth ? anisotropy_ : 1);
    }
    return copy->second;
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
    std::vector<std::uint32_t> indices = geometry->indices;
    for (const DetailLevel& level : geometry->levels) {
        indices.insert(indices.end(), level.indices.begin(), level.indices.end());
    }
    fill<std::uint32_t>(GL_ELEMENT_ARRAY_BUFFER, stored.indices, indices, GL_STATIC_DRAW);

    if (!geometry->influences.empty()) {
        fill<Influence>(GL_ARRAY_BUFFER, stored.influences.emplace(), geometry->influences, GL_STATIC_DRAW);
        pointAttribute(6, 4, sizeof(Influence), offsetof(Influence, joints), GL_UNSIGNED_SHORT);
        pointAttribute(7, 4, sizeof(Influence), offsetof(Influence, weights));
    }
    if (!geometry->morphs.empty()) {
        stored.morphs.emplace(Table{}).fill(kMorphUnit, std::as_bytes(std::span(geometry->morphs)), 3);
    }
    return stored;
}

} // namespace diorama::gl
