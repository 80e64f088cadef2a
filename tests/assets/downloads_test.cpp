#include "assets/gltf/gltf_loader.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include <meshoptimizer.h>
#include <webp/encode.h>

namespace diorama {
namespace {

constexpr const char* kLfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n";

std::string dataUriOf(const std::string& bytes) {
    return "data:image/webp;base64," + QByteArray::fromStdString(bytes).toBase64().toStdString();
}

/// A square whose material is the first of `materials`.
std::string dressedSquare(const std::string& materials, const std::string& more = {},
                          const std::string& primitive = {}) {
    GltfBuilder builder;
    const std::string square = builder.addSquare();
    return builder.glb("'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'material': 0, 'attributes': {" +
                       square + "}" + primitive + "}]}], 'materials': [" + materials + "]" + more);
}

PbrMaterial finishOfGlb(const std::string& glb) {
    return *decodeGlb(glb).value().parts.at(0).material;
}

Outcome checkWith(const Folder::Files& files, const QString& command = "check a.scene.json") {
    const Folder folder;
    folder.writeAll(files);
    const std::string user = entity("render", "'mesh': {'source': 'a.glb'}");
    folder.write("a.scene.json", sceneText(user + ",\n" + user));
    return runDiorama(command, folder.path());
}

/// Of the first light.
float intensityIn(const std::string& generator, const std::string& lights) {
    return decodeGlb(jsonText("{'asset': {'version': '2.0', 'generator': '" + generator +
                              "'}, 'nodes': [{'extensions': {'KHR_lights_punctual': {'light': 0}}}], "
                              "'extensions': {'KHR_lights_punctual': {'lights': [" +
                              lights + "]}}}"))
        .value()
        .lights.at(0)
        .intensity;
}

} // namespace

class DownloadsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void meshoptViewsAreDecodedAndDamagedOnesRefused() {
        const std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
        std::string packed(meshopt_encodeVertexBufferBound(3, 12), '\0');
        packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()),
                                                 packed.size(), corners.data(), 3, 12));

        const auto load = [&](int stride, int count) {
            return decodeGlb(jsonText(fmt::format(
                R"({{'asset': {{'version': '2.0'}}, 'extensionsRequired': ['EXT_meshopt_compression'], 'nodes': [{{'mesh': 0}}],
'meshes': [{{'primitives': [{{'attributes': {{'POSITION': 0}}}}]}}],
'accessors': [{{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}}],
'bufferViews': [{{'buffer': 1, 'byteLength': 36, 'extensions': {{'EXT_meshopt_compression':
  {{'buffer': 0, 'byteLength': {0}, 'byteStride': {1}, 'count': {2}, 'mode': 'ATTRIBUTES'}}}}}}],
'buffers': [{{'byteLength': {0}, 'uri': 'data:application/octet-stream;base64,{3}'}},
  {{'byteLength': 36, 'extensions': {{'EXT_meshopt_compression': {{'fallback': true}}}}}}]}})",
                packed.size(), stride, count, QByteArray::fromStdString(packed).toBase64().toStdString())));
        };

        QCOMPARE(Near(load(12, 3).value().bounds.max), Near(2, 3, 0));
        VERIFY_CONTAINS(load(13, 3).error(), "cannot be decoded");
        VERIFY_CONTAINS(load(12, 3000).error(), "cannot be decoded");
        VERIFY_CONTAINS(load(12, 2'000'000'000).error(), "limit");
    }

    void webpTexturesAreRead() {
        const std::array<std::uint8_t, 4> pixel{10, 200, 30, 255};
        std::uint8_t* encoded = nullptr;
        const std::size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &encoded);
        const std::string webp(reinterpret_cast<const char*>(encoded), size);
        WebPFree(encoded);

        const PbrMaterial material =
            finishOfGlb(dressedSquare("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}",
                                      ", 'extensionsRequired': ['EXT_texture_webp'], 'textures': "
                                      "[{'extensions': {'EXT_texture_webp': {'source': 0}}}], "
                                      "'images': [{'uri': '" +
                                          dataUriOf(webp) + "'}]"));
        QVERIFY(std::ranges::equal(material.maps[kColorMap].image->rgba, pixel));
    }

    void specularGlossinessBecomesMetallicRoughness() {
        const auto solve = [](const std::string& values, const std::string& more = {}) {
            return finishOfGlb(dressedSquare(
                "{'extensions': {'KHR_materials_pbrSpecularGlossiness': {" + values + "}}}", more));
        };

        const PbrMaterial paint =
            solve("'diffuseFactor': [0.8, 0.1, 0, 1], 'specularFactor': [0, 0, 0], 'glossinessFactor': 0.25");
        QCOMPARE(Near(paint.color), Near(0.8f, 0.1f, 0));
        QCOMPARE(Near(paint.metallic, paint.roughness, 0), Near(0, 0.75f, 0));

        const PbrMaterial gold = solve(
            "'diffuseFactor': [0, 0, 0, 1], 'specularGlossinessTexture': {'index': 0}",
            ", 'textures': [{'source': 0}], 'images': [{'uri': '" + dataUriOf(pngOf({0xffcc33cc})) + "'}]");
        QCOMPARE(Near(gold.maps[kColorMap].image->at({0, 0})), Near(1, 0.8f, 0.2f));
        QCOMPARE(Near(gold.maps[kMetallicRoughnessMap].image->at({0, 0})), Near(1, 0.2f, 1));
    }

    void aMeshChoosesAmongItsModelsVariants() {
        const std::string glb = dressedSquare(
            "{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}, {'pbrMetallicRoughness': "
            "{'baseColorFactor': [0, 0, 1, 1]}}",
            ", 'extensions': {'KHR_materials_variants': {'variants': [{'name': 'plain'}, {'name': 'navy'}]}}",
            ", 'extensions': {'KHR_materials_variants': {'mappings': [{'material': 1, 'variants': [1, "
            "7]}]}}");
        const auto draw = [&](const std::string& fields) {
            return Picture({kCamera, entity("render", "'mesh': {'source': 'a.glb', " + fields +
                                                          "}, 'material': {'unlit': true}")},
                           {{"a.glb", glb}})
                .at(50, 50);
        };
        QCOMPARE(draw("'variant': 'plain'"), "#ff0000");
        QCOMPARE(draw("'variant': 'navy'"), "#0000ff");
        QCOMPARE(draw("'variant': 'navy', 'node': '0'"), "#0000ff");
    }

    void optionalExtensionsLoadAndOnlyThoseThatShowAreToldOf() {
        const Outcome outcome = checkWith(
            {{"a.glb",
              dressedSquare(
                  "{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}, 'extensions': "
                  "{'KHR_materials_ior': {'ior': 1.45}, "
                  "'KHR_materials_clearcoat': {}, 'KHR_materials_diffuse_transmission': "
                  "{'diffuseTransmissionFactor': 1}}}",
                  ", 'extensionsUsed': ['ACME_tags', 'KHR_animation_pointer'], 'textures': [{'extensions': "
                  "{'KHR_texture_basisu': {'source': 0}}}], "
                  "'animations': [{'samplers': [{'input': 0, 'output': 0}], 'channels': [{'sampler': 0, "
                  "'target': {'path': 'pointer'}}]}], "
                  "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot'}]}}")}});

        QCOMPARE(outcome.status, 0);
        for (const char* extension :
             {"KHR_materials_diffuse_transmission", "KHR_texture_basisu", "KHR_animation_pointer"}) {
            VERIFY_CONTAINS(outcome.errors, extension);
        }
        QCOMPARE(std::ranges::count(outcome.errors, '\n'), 3);
        VERIFY_CONTAINS(
            decodeGlb(dressedSquare("{}", ", 'extensionsRequired': ['KHR_texture_basisu']")).error(),
            "again with PNG, JPEG or WebP textures");
    }

    void theLayersOfAMaterialAreReadAndWritten() {
        const std::string layers =
            "{'KHR_materials_ior': {'ior': 1.25}, 'KHR_materials_specular': {'specularFactor': 0.5, "
            "'specularColorFactor': [1, 0, 0.5]}, "
            "'KHR_materials_transmission': {'transmissionFactor': 0.75}, "
            "'KHR_materials_volume': {'thicknessFactor': 2, 'attenuationDistance': 3, 'attenuationColor': "
            "[0, 1, 0]}, "
            "'KHR_materials_clearcoat': {'clearcoatFactor': 1, 'clearcoatNormalTexture': {'index': 0, "
            "'scale': 0.25}}, "
            "'KHR_materials_sheen': {'sheenColorFactor': [0, 0, 1], 'sheenRoughnessFactor': 0.5}, "
            "'KHR_materials_iridescence': {'iridescenceFactor': 1, 'iridescenceThicknessMaximum': 700}, "
            "'KHR_materials_anisotropy': {'anisotropyStrength': 0.5, 'anisotropyRotation': 1}}";
        const Folder folder;
        folder.writeAll(
            {{"a.glb", dressedSquare("{'extensions': " + layers + "}",
                                     ", 'textures': [{'source': 0}], 'images': [{'uri': 'a.png'}]")},
             {"a.png", pngOf({0x8080ffff})},
             {"a.scene.json",
              sceneText("{'policies': ['render'], 'components': {'mesh': {'source': 'a.glb'}}}")}});
        QCOMPARE(runDiorama("export a.scene.json -o b.glb", folder.path()).errors, "");

        AssetCache assets(folder.path());
        for (const char* file : {"a.glb", "b.glb"}) {
            const PbrMaterial material = *assets.model(file).value()->parts.at(0).material;
            QCOMPARE(Near(material.ior, material.specular, material.transmission), Near(1.25f, 0.5f, 0.75f));
            QCOMPARE(Near(material.thickness, material.attenuationDistance, material.clearcoatNormalScale),
                     Near(2, 3, 0.25f));
            QCOMPARE(Near(material.specularColor + material.attenuationColor + material.sheenColor),
                     Near(1, 1, 1.5f));
            QCOMPARE(Near(material.thickestFilm, material.anisotropy, material.anisotropyRotation),
                     Near(700, 0.5f, 1));
            QVERIFY(material.maps[kClearcoatNormalMap].image != nullptr);
        }
    }

    void aMissingImageIsAnErrorButTheGameIsDrawn() {
        const std::string glb =
            dressedSquare("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}",
                          ", 'textures': [{'source': 0}], 'images': [{'uri': 'skin.png'}]");
        const Outcome checked = checkWith({{"a.glb", glb}});
        QCOMPARE(checked.status, 1);
        VERIFY_CONTAINS(checked.errors, "a.scene.json:2:");
        VERIFY_CONTAINS(checked.errors, "its image 'skin.png' cannot be read: there is no such file");
        QCOMPARE(std::ranges::count(checked.errors, '\n'), 1);

        const Outcome played = checkWith({{"a.glb", glb}}, "run a.scene.json --headless --dump -");
        VERIFY_CONTAINS(played.errors, "skin.png");
        VERIFY_CONTAINS(played.out, "\"bounds\"");

        VERIFY_CONTAINS(checkWith({{"a.glb", glb}, {"skin.png", kLfsPointer}}).errors, "git lfs pull");
        VERIFY_CONTAINS(checkWith({{"a.glb", kLfsPointer}}).errors, "Git LFS pointer");
    }

    void aTinyFileCannotAskForGigabytes() {
        const auto refusalOf = [](const char* count) {
            return decodeGlb(jsonText(std::string("{'asset': {'version': '2.0'}, 'nodes': [{'mesh': 0}], "
                                                  "'meshes': [{'primitives': "
                                                  "[{'attributes': {'POSITION': 0}}]}], 'accessors': "
                                                  "[{'componentType': 5126, 'type': 'VEC3', 'count': ") +
                                      count + "}]}"))
                .error();
        };
        VERIFY_CONTAINS(refusalOf("9000000"), "over the limit for a file of");
        VERIFY_CONTAINS(refusalOf("90000000"), "the limit for a model is 4096 MiB");
    }

    void modelsShareAnImageWhetherItIsLinkedOrInside() {
        const Folder folder;
        const std::string atlas = pngOf({0x102030ff});
        const auto modelWith = [](const std::string& uri) {
            return dressedSquare("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}",
                                 ", 'textures': [{'source': 0}], 'images': [{'uri': '" + uri + "'}]");
        };
        folder.writeAll({{"atlas.png", atlas},
                         {"a.glb", modelWith("atlas.png")},
                         {"b.glb", modelWith(dataUriOf(atlas))}});

        AssetCache assets(folder.path());
        for (const char* path : {"a.glb", "b.glb"}) {
            QCOMPARE(assets.model(path).value()->parts.at(0).material->maps[kColorMap].image,
                     assets.image("atlas.png").value());
        }
    }

    void lightsAreReadInTheUnitsOfWhatWroteThem() {
        const auto light = [](const char* type, double intensity) {
            return fmt::format("{{'type': '{}', 'intensity': {}}}", type, intensity);
        };
        const auto isAbout = [](float got, float wanted) { return std::abs(got / wanted - 1) < 0.01f; };
        const std::string blender = "Khronos glTF Blender I/O v";

        // A lamp of 1,000 W, and a sun of 1.
        QVERIFY(isAbout(intensityIn(blender + "3.4.50", light("point", 54351)), 25.33f));
        QVERIFY(isAbout(intensityIn(blender + "4.10.2", light("directional", 683)), 0.318f));
        QVERIFY(isAbout(intensityIn(blender + "3.2.40", light("point", 1000)), 25.33f));
        QVERIFY(isAbout(intensityIn(blender + "4.2.0", light("directional", 1)), 0.318f));
        QVERIFY(isAbout(
            intensityIn(blender + "3.4.50", light("point", 54351) + "," + light("directional", 7)), 25.33f));
        QVERIFY(isAbout(intensityIn("gltfpack", light("point", 54351)), 25.33f));

        QVERIFY(isAbout(intensityIn("other", light("point", 180)), 57.3f));
        QVERIFY(isAbout(intensityIn("other", light("directional", 3)), 0.955f));
        QVERIFY(isAbout(intensityIn("other", light("directional", 100'000)), 1));
    }
};

} // namespace diorama

DIORAMA_SUITE(DownloadsTest)
#include "downloads_test.moc"
