#include "assets/convert/textures.h"

namespace diorama::convert {
namespace {

Wrap wrapFor(aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal) {
        return Wrap::Clamp;
    }
    return mode == aiTextureMapMode_Mirror ? Wrap::Mirror : Wrap::Repeat;
}

glm::mat3x2 uvTransformFor(const aiUVTransform& transform, const Source& source) {
    // Blender's FBX has the inverse of the scale and of the turn.
    const bool isInverse = source.isFromBlender && source.is(".fbx");
    const glm::vec2 given(transform.mScaling.x, transform.mScaling.y);
    const glm::vec2 scale = isInverse && given.x * given.y != 0 ? 1.0f / given : given;
    const float angle = isInverse ? -transform.mRotation : 0;

    const glm::mat3 matrix(glm::vec3(std::cos(angle), std::sin(angle), 0) * scale.x,
                           glm::vec3(-std::sin(angle), std::cos(angle), 0) * scale.y,
                           {transform.mTranslation.x, transform.mTranslation.y, 1});

    // V runs up an image in those formats, and down it in glTF.
    const glm::mat3 flip(1, 0, 0, 0, -1, 0, 0, 1, 1);
    return {flip * matrix * flip};
}

} // namespace

Texture TextureLoader::load(const aiMaterial& material, std::initializer_list<aiTextureType> kinds) {
    for (const aiTextureType kind : kinds) {
        aiString name;
        unsigned uvSet = 0;
        std::array<aiTextureMapMode, 3> modes{};
        if (material.GetTexture(kind, 0, &name, nullptr, &uvSet, nullptr, nullptr, modes.data()) !=
            AI_SUCCESS) {
            continue;
        }

        aiUVTransform transform;
        material.Get(AI_MATKEY_UVTRANSFORM(kind, 0), transform);
        return {.image = imageNamed(name.C_Str()),
                .wrapU = wrapFor(modes[0]),
                .wrapV = wrapFor(modes[1]),
                .usesSecondUv = uvSet == 1,
                .uvTransform = uvTransformFor(transform, source_)};
    }
    return {};
}

std::shared_ptr<const Image> TextureLoader::imageNamed(const std::string& name) {
    if (const auto known = images_.find(name); known != images_.end()) {
        return known->second;
    }

    const Result<std::shared_ptr<const Image>> image = read(name);
    if (!image) {
        warnings_.push_back(fmt::format("its texture '{}' {}", name, image.error()));
    }
    return images_[name] = image.value_or(nullptr);
}

Result<std::shared_ptr<const Image>> TextureLoader::read(const std::string& name) {
    const auto explain = [](const std::string& reason) { return "is left out, because " + reason; };

    // Without a height, it is the bytes of a file.
    if (const aiTexture* packed = source_.scene.GetEmbeddedTexture(name.c_str());
        packed != nullptr && packed->mHeight == 0) {
        return pool_.decode({reinterpret_cast<const char*>(packed->pcData), packed->mWidth})
            .map_error(explain);
    }

    const std::optional<fs::path> file = files_.find(name);
    if (!file) {
        return failure("was not found, and is left out");
    }

    auto image = readAssetFile(*file).and_then([&](const std::string& bytes) { return pool_.decode(bytes); });
    if (image) {
        imageFiles_.try_emplace(image->get(), *file);
    }
    return image.map_error(explain);
}

} // namespace diorama::convert
