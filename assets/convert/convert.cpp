#include "assets/convert/convert.h"

#include "assets/convert/clips.h"
#include "assets/convert/lights_and_cameras.h"
#include "assets/convert/meshes.h"
#include "assets/convert/ply_header.h"
#include "assets/convert/reading.h"
#include "assets/gltf/glb_writer.h"
#include "assets/gltf/gltf_loader.h"
#include <assimp/commonMetaData.h>

namespace diorama {
namespace {

bool isFromBlender(const aiScene& scene, std::string_view bytes) {
    aiString generator;
    if (scene.mMetaData != nullptr) {
        scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator);
    }
    return std::string_view(generator.C_Str()).starts_with("Blender") || bytes.starts_with("# Blender");
}

void addNodes(const convert::Source& source, const convert::NodeTree& tree, RawModel& model) {
    for (const convert::SourceNode& from : tree.nodes()) {
        RawNode node{from.name, from.parent, tree.convert(model.nodes.size(), from.rest)};
        if (from.light != nullptr) {
            node.light = convert::convertLight(*from.light, source);
        }
        if (from.camera != nullptr) {
            node.camera = convert::convertCamera(*from.camera, tree.metresPerUnit());
        }
        model.add(std::move(node));
    }
}

/// glTF wants all joints of a skin to be below one node.
bool needsCommonRoot(const RawModel& model) {
    std::vector<int> roots;
    roots.reserve(model.nodes.size());
    for (const RawNode& node : model.nodes) {
        roots.push_back(node.parent < 0 ? static_cast<int>(roots.size()) : roots[node.parent]);
    }

    return std::ranges::any_of(model.skins, [&](const RawSkin& skin) {
        return std::ranges::any_of(skin, [&](const Skeleton::Binding& binding) {
            return roots[binding.joint] != roots[skin.front().joint];
        });
    });
}

void insertRoot(RawModel& model) {
    for (RawNode& node : model.nodes) {
        ++node.parent;
    }
    for (RawSkin& skin : model.skins) {
        for (Skeleton::Binding& binding : skin) {
            ++binding.joint;
        }
    }
    for (RawClip& clip : model.clips) {
        for (Track& track : clip.tracks) {
            ++track.node;
        }
    }
    model.nodes.insert(model.nodes.begin(), RawNode{"RootNode"});
}

void linkImages(const convert::TextureLoader& textures, const fs::path& from, const fs::path& within,
                RawModel& model) {
    for (const auto& [image, file] : textures.imageFiles()) {
        if (!image->file.empty() && !pathInProject(within, file).empty() &&
            !realPathInProject(within, file).empty()) {
            model.imageLinks[image] = file.lexically_relative(from).generic_string();
        }
    }
}

bool isEmpty(const RawModel& model) {
    return model.clips.empty() && std::ranges::all_of(model.nodes, [](const RawNode& node) {
               return node.primitives.empty() && !node.light && !node.camera;
           });
}

Result<std::string> glbOf(const convert::Source& source, const ConvertOptions& options,
                          convert::TextureLoader& textures) {
    const convert::NodeTree tree(source, options.units);
    if (!(tree.metresPerUnit() > 0)) {
        return failure("its unit has no length");
    }

    RawModel model;
    addNodes(source, tree, model);
    convert::addMeshes(source, tree, textures, model);
    convert::addClips(source, tree, model);
    if (isEmpty(model)) {
        return failure("it has no meshes, lights, cameras or clips");
    }

    if (needsCommonRoot(model)) {
        insertRoot(model);
    }
    if (!options.linkedFolder.empty()) {
        linkImages(textures, source.file.parent_path(), options.linkedFolder, model);
    }
    return encodeGlb(model);
}

} // namespace

Result<Converted> convertToGlb(const fs::path& model, const ConvertOptions& options) {
    const fs::path file = fs::absolute(model).lexically_normal();
    const Result<std::string> bytes = readAssetFile(file);
    if (!bytes) {
        return tl::unexpected(bytes.error());
    }

    if (const Result<void> whole =
            extensionOf(file) == ".ply" ? convert::checkPlyIsWhole(*bytes) : Result<void>();
        !whole) {
        return tl::unexpected(whole.error());
    }

    Converted converted;
    convert::NamedFiles files(file.parent_path());
    const Result<convert::ReadScene> read = convert::readScene(file, files, converted.warnings);
    if (!read) {
        return failure("it is damaged, or not what its name says ({})", read.error());
    }

    const convert::Source source{*read->scene, read->shownNames, file, isFromBlender(*read->scene, *bytes)};
    convert::TextureLoader textures(source, files, converted.warnings);
    Result<std::string> glb = glbOf(source, options, textures);
    if (!glb) {
        return tl::unexpected(glb.error());
    }

    // Reading it back finds numbers that are not finite, and a model that is over the limits.
    converted.glb = std::move(*glb);
    return decodeGlb(converted.glb).map([&](const Model& /*loaded*/) { return std::move(converted); });
}

} // namespace diorama
