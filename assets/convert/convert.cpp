#include "assets/convert/convert.h"

#include <assimp/Exporter.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/config.h>
#include <span>

#include "assets/convert/fixtures.h"
#include "assets/gltf/gltf_loader.h"

namespace diorama {
namespace {

/// Assimp's exporter takes an old material for bare metal, and writes links to textures that it never found.
void mend(aiMaterial& material, const aiScene& scene, std::vector<std::string>& missingTextures) {
    if (float metallic = 0; material.Get(AI_MATKEY_METALLIC_FACTOR, metallic) != AI_SUCCESS) {
        material.AddProperty(&metallic, 1, AI_MATKEY_METALLIC_FACTOR);
    }

    for (int kind = aiTextureType_DIFFUSE; kind <= AI_TEXTURE_TYPE_MAX; ++kind) {
        const auto type = static_cast<aiTextureType>(kind);
        if (aiString path; material.GetTexture(type, 0, &path) == AI_SUCCESS &&
                           scene.GetEmbeddedTexture(path.C_Str()) == nullptr) {
            missingTextures.emplace_back(path.C_Str());
            material.RemoveProperty(AI_MATKEY_TEXTURE(type, 0));
        }
    }
}

} // namespace

Result<Converted> convertToGlb(const fs::path& file) {
    if (const Result<std::string> bytes = readFile(file); !bytes) {
        return tl::unexpected(bytes.error());
    }

    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    const aiScene* scene = importer.ReadFile(fs::absolute(file).string(),
                                             aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                                 aiProcess_JoinIdenticalVertices | aiProcess_SortByPType |
                                                 aiProcess_EmbedTextures | aiProcess_GlobalScale);
    if (scene == nullptr) {
        return failure("{}", importer.GetErrorString());
    }
    if (!scene->HasMeshes() && !scene->HasLights() && !scene->HasCameras()) {
        return failure("it has no meshes, lights or cameras");
    }

    Converted converted;
    for (aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
        mend(*material, *scene, converted.missingTextures);
    }

    Assimp::Exporter exporter;
    const aiExportDataBlob* blob = exporter.ExportToBlob(scene, "glb2");
    if (blob == nullptr) {
        return failure("Assimp cannot write it as glTF. {}", exporter.GetErrorString());
    }

    converted.glb = withFixtures({static_cast<const char*>(blob->data), blob->size}, *scene);
    if (const Result<Model> model = decodeGlb(converted.glb); !model) {
        return failure("what Assimp made of it cannot be read: {}", model.error());
    }
    return converted;
}

} // namespace diorama
