#include "assets/gltf/textures.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/container.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/names.h"
#include "assets/gltf/values.h"
#include "assets/image_pool.h"

namespace diorama::gltf {
namespace {

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

glm::mat3x2 uvTransformOf(const tinygltf::Value& transform) {
    const float angle = numberIn(transform, "rotation", 0);
    const glm::vec2 scale = vectorIn(transform, "scale", glm::vec2(1));
    return {glm::vec2(std::cos(angle), -std::sin(angle)) * scale.x,
            glm::vec2(std::sin(angle), std::cos(angle)) * scale.y,
            vectorIn(transform, "offset", glm::vec2(0))};
}

int imageIndexOf(const tinygltf::Texture& texture) {
    return indexIn(extensionOf(texture.extensions, kWebpExtension), "source", texture.source);
}

bool isFileLink(const ImageSource& source) {
    return !source.uri.empty() && !source.uri.starts_with("data:");
}

Result<std::string> decodeDataUri(const std::string& uri) {
    // tinygltf knows only a few media types.
    std::vector<unsigned char> bytes;
    std::string type;
    if (!tinygltf::DecodeDataURI(&bytes, type,
                                 "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1), 0,
                                 false)) {
        return failure("it has no data");
    }
    return std::string(bytes.begin(), bytes.end());
}

std::string labelOf(const File& file, int index) {
    const ImageSource source = index < std::ssize(file.images) ? file.images[index] : ImageSource();
    const std::string name = isFileLink(source) ? pathOfUri(source.uri) : source.name;
    return name.empty() ? std::to_string(index) : fmt::format("'{}'", name);
}

} // namespace

TextureReader::TextureReader(const File& file, const LoadContext& context,
                             std::vector<ModelProblem>& problems)
    : file_(file), context_(context), problems_(problems) {
    std::size_t total = 0;
    for (const tinygltf::Texture& texture : file.data.textures) {
        if (const int index = imageIndexOf(texture); index >= 0 && !files_.contains(index)) {
            const Result<std::string>& bytes = files_[index] = bytesOfImage(index);
            total += bytes ? bytes->size() : 0;
        }
        if (total > kLargestFile) {
            throw Damaged(
                fmt::format("its image files are over the limit of {} MiB in all", kLargestFile >> 20));
        }
    }
}

double TextureReader::decodedBytes() const {
    double total = 0;
    for (const auto& [index, bytes] : files_) {
        const glm::dvec2 size = bytes.and_then(measureImage).value_or(glm::ivec2(0));
        total += size.x * size.y * 4;
    }
    return total;
}

Texture TextureReader::read(int index, int uvSet, const tinygltf::Value& transform) {
    if (index < 0) {
        return {};
    }

    const auto& source = checkedItem(file_.data.textures, index, "texture");
    if (imageIndexOf(source) < 0) {
        if (!source.extensions.empty() && images_.try_emplace(-1).second) {
            problems_.push_back(
                {.message = fmt::format("it is drawn without the textures that need the extension {}",
                                        source.extensions.begin()->first)});
        }
        return {};
    }

    const tinygltf::Sampler sampler = source.sampler < 0
                                          ? tinygltf::Sampler()
                                          : checkedItem(file_.data.samplers, source.sampler, "sampler");
    const int afar = sampler.minFilter;

    return {.image = imageAt(imageIndexOf(source)),
            .wrapU = wrapOf(sampler.wrapS),
            .wrapV = wrapOf(sampler.wrapT),
            .smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST,
            .smoothFromAfar = afar != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                              afar != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST &&
                              afar != TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR,
            .mipmapped = afar != TINYGLTF_TEXTURE_FILTER_NEAREST && afar != TINYGLTF_TEXTURE_FILTER_LINEAR,
            .usesSecondUv = indexIn(transform, "texCoord", uvSet) == 1,
            .uvTransform = uvTransformOf(transform)};
}

Texture TextureReader::read(const tinygltf::Value& textureInfo) {
    return read(indexIn(textureInfo, "index"), indexIn(textureInfo, "texCoord", 0),
                memberOf(memberOf(textureInfo, "extensions"), kTextureTransformExtension));
}

Result<std::string> TextureReader::bytesOfImage(int index) const {
    if (index >= std::ssize(file_.images)) {
        return failure("the model has only {} images", file_.images.size());
    }

    const ImageSource& source = file_.images[index];
    if (source.bufferView >= 0) {
        const std::span<const unsigned char> bytes = bytesOf(file_.data, source.bufferView);
        return std::string(bytes.begin(), bytes.end());
    }
    return isFileLink(source) ? readCompanion(pathOfUri(source.uri), file_.folder, context_)
                              : decodeDataUri(source.uri);
}

std::shared_ptr<const Image> TextureReader::imageAt(int index) {
    if (const auto known = images_.find(index); known != images_.end()) {
        return known->second;
    }

    const auto image =
        files_.at(index).and_then([&](const std::string& bytes) { return context_.images.decode(bytes); });
    if (!image) {
        problems_.push_back(
            {true, fmt::format("its image {} cannot be read: {}", labelOf(file_, index), image.error())});
    }
    return images_[index] = image.value_or(nullptr);
}

} // namespace diorama::gltf
