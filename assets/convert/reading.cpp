#include "assets/convert/reading.h"

#include <algorithm>
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <map>
#include <span>

namespace diorama::convert {
namespace {

/// Assimp gives a Collada mesh without a material the one whose id sorts first. This makes that a plain one.
std::string withPlainMaterial(std::string collada) {
    constexpr std::string_view kPlain =
        R"(<library_effects><effect id="!"><profile_COMMON><technique sid="common"><lambert><diffuse>)"
        R"(<color>0.8 0.8 0.8 1</color></diffuse></lambert></technique></profile_COMMON></effect></library_effects>)"
        R"(<library_materials><material id="!" name=")" AI_DEFAULT_MATERIAL_NAME
        R"("><instance_effect url="#!"/>)"
        R"(</material></library_materials>)";

    const std::size_t end = collada.rfind("</COLLADA>");
    return end == std::string::npos ? collada : collada.insert(end, kPlain);
}

/// What Assimp reads its files through. It finds an OBJ's materials as we find textures.
class FileOpener final : public Assimp::DefaultIOSystem {
public:
    explicit FileOpener(NamedFiles& files) : files_(files) {}

    Assimp::IOStream* Open(const char* name, const char* mode) override {
        if (extensionOf(name) == ".dae") {
            if (collada_.empty()) {
                collada_ = withPlainMaterial(readFile(name).value_or(""));
            }
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(collada_.data()),
                                              collada_.size());
        }
        if (extensionOf(name) != ".mtl") {
            return DefaultIOSystem::Open(name, mode);
        }

        // Assimp tries a few names in turn, so only the last outcome counts.
        const std::optional<fs::path> file = files_.find(name);
        if (file) {
            missing_.clear();
        } else if (missing_.empty()) {
            missing_ = fs::path(normalPath(name)).filename().string();
        }
        return file ? DefaultIOSystem::Open(file->c_str(), mode) : nullptr;
    }

    const std::string& missing() const { return missing_; }

private:
    NamedFiles& files_;
    std::string missing_;
    std::string collada_;
};

bool hasValidIndices(const aiMesh* mesh) {
    return std::ranges::all_of(std::span(mesh->mFaces, mesh->mNumFaces), [&](const aiFace& face) {
        return std::ranges::all_of(std::span(face.mIndices, face.mNumIndices),
                                   [&](unsigned index) { return index < mesh->mNumVertices; });
    });
}

void gatherNames(const aiNode& root, const aiNode& named, ShownNames& names) {
    for (std::vector<std::pair<const aiNode*, const aiNode*>> pending{{&root, &named}}; !pending.empty();) {
        const auto [node, twin] = pending.back();
        pending.pop_back();
        for (unsigned i = 0; i < std::min(node->mNumChildren, twin->mNumChildren); ++i) {
            pending.emplace_back(node->mChildren[i], twin->mChildren[i]);
        }
        if (const std::string name = twin->mName.C_Str(); !name.starts_with("$ColladaAutoName")) {
            names[node] = name;
        }
    }
}

} // namespace

Result<ReadScene> readScene(const fs::path& file, NamedFiles& files, std::vector<std::string>& warnings) {
    Assimp::Importer importer;
    auto* opener = new FileOpener(files);
    importer.SetIOHandler(opener);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);

    // Its own validation refuses valid files, such as point clouds and those with only clips.
    const aiScene* scene = importer.ReadFile(file.string(), 0);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return failure("{}", scene == nullptr ? importer.GetErrorString() : "it is empty");
    }
    if (!std::ranges::all_of(std::span(scene->mMeshes, scene->mNumMeshes), hasValidIndices)) {
        return failure("a face refers to a vertex that it lacks");
    }
    if (!opener->missing().empty()) {
        warnings.push_back(
            fmt::format("its materials in '{}' were not found, and are left out", opener->missing()));
    }

    if (importer.ApplyPostProcessing(aiProcess_Triangulate) == nullptr) {
        return failure("{}", importer.GetErrorString());
    }
    ReadScene read{std::unique_ptr<aiScene>(importer.GetOrphanedScene())};

    // Assimp gives Collada's nodes either the ids that skins and clips refer to, or the artist's names.
    if (extensionOf(file) == ".dae") {
        importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
        if (const aiScene* named = importer.ReadFile(file.string(), 0)) {
            gatherNames(*read.scene->mRootNode, *named->mRootNode, read.shownNames);
        }
    }
    return read;
}

} // namespace diorama::convert
