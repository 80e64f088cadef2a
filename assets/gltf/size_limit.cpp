#include "assets/gltf/size_limit.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/meshopt.h"
#include "assets/gltf/names.h"
#include "assets/gltf/values.h"
#include "assets/model.h"

namespace diorama::gltf {
namespace {

constexpr double kMebibyte = 1 << 20;
constexpr double kLargestModel = 4096 * kMebibyte;

/// Accessors can be empty or share their data, so a few bytes could ask for gigabytes. No compression comes
/// near this ratio.
constexpr double kMostExpansion = 1000;
constexpr double kAlwaysAllowed = 256 * kMebibyte;

/// Sums are doubles, which no count overflows. A wrong index counts as nothing, and is reported when it is
/// read.
class SizeEstimate {
public:
    explicit SizeEstimate(const tinygltf::Model& file) : file_(file), meshes_(file.meshes.size()) {
        for (const tinygltf::BufferView& view : file.bufferViews) {
            bytes_ += decompressedSizeOf(view);
        }
        for (const tinygltf::Node& node : file.nodes) {
            addNode(node);
        }
        for (const tinygltf::Skin& skin : file.skins) {
            bytes_ += countOf(skin.inverseBindMatrices) * 3 * sizeof(glm::mat4);
        }
        for (const tinygltf::Animation& animation : file.animations) {
            addClip(animation);
        }
    }

    double bytes() const { return bytes_; }

private:
    struct MeshSize {
        double vertices = 0;
        bool isMorphed = false;
    };

    double countOf(int accessor) const {
        return accessor >= 0 && accessor < std::ssize(file_.accessors)
                   ? static_cast<double>(file_.accessors[accessor].count)
                   : 0;
    }

    MeshSize addMesh(const tinygltf::Mesh& mesh) {
        MeshSize size;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            double vertices = 0;
            for (const auto& [name, accessor] : primitive.attributes) {
                vertices = std::max(vertices, countOf(accessor));
            }
            for (const auto& target : primitive.targets) {
                for (const auto& [name, accessor] : target) {
                    vertices = std::max(vertices, countOf(accessor));
                }
            }

            const double plain = vertices * sizeof(Vertex) +
                                 std::max(countOf(primitive.indices), vertices) * sizeof(std::uint32_t);
            bytes_ += plain + vertices * static_cast<double>(primitive.targets.size() * sizeof(MorphOffset));
            size.vertices += plain;
            size.isMorphed |= !primitive.targets.empty();
        }
        return size;
    }

    void addNode(const tinygltf::Node& node) {
        if (node.mesh < 0 || node.mesh >= std::ssize(file_.meshes)) {
            return;
        }

        const tinygltf::Mesh& mesh = file_.meshes[node.mesh];
        std::optional<MeshSize>& size = meshes_[node.mesh];
        if (!size) {
            size = addMesh(mesh);
        }

        // Each node that deforms has a copy in its rest pose.
        if (node.skin >= 0 || size->isMorphed) {
            bytes_ += size->vertices;
        }

        const tinygltf::Value instances =
            memberOf(extensionOf(node.extensions, kInstancingExtension), "attributes");
        const double count =
            std::max({countOf(indexIn(instances, "TRANSLATION")), countOf(indexIn(instances, "ROTATION")),
                      countOf(indexIn(instances, "SCALE")), 1.0});
        bytes_ +=
            count * static_cast<double>(std::max<std::size_t>(mesh.primitives.size(), 1) * 2 * sizeof(Part));
    }

    void addClip(const tinygltf::Animation& animation) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (channel.sampler >= 0 && channel.sampler < std::ssize(animation.samplers)) {
                const tinygltf::AnimationSampler& sampler = animation.samplers[channel.sampler];
                bytes_ += (countOf(sampler.input) + countOf(sampler.output)) * sizeof(glm::vec4);
            }
        }
    }

    const tinygltf::Model& file_;
    std::vector<std::optional<MeshSize>> meshes_;
    double bytes_ = 0;
};

} // namespace

void checkModelSize(const File& file, double imageBytes) {
    const double bytes = SizeEstimate(file.data).bytes();
    if (bytes + imageBytes > kLargestModel) {
        throw Damaged(fmt::format(
            "its meshes, clips and images would take {:.0f} MiB, and the limit for a model is {} MiB",
            (bytes + imageBytes) / kMebibyte, kLargestModel / kMebibyte));
    }
    if (bytes > kAlwaysAllowed + kMostExpansion * static_cast<double>(file.bytesRead)) {
        throw Damaged(fmt::format(
            "its meshes and clips would take {:.0f} MiB, which is over the limit for a file of {} bytes",
            bytes / kMebibyte, file.bytesRead));
    }
}

} // namespace diorama::gltf
