#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

constexpr const char* kDark =
    "{'policies': ['environment'], 'components': {'environment': {'intensity': 0}}}";
constexpr const char* kNoSun = "{'policies': ['light'], 'components': {'light': {'intensity': 0}}}";

/// A square that fills the picture, with one material and one texture.
struct Sample {
    std::string material;
    std::vector<std::uint32_t> pixels{0xffffffff};
    Names others{};
    std::function<std::string(GltfBuilder&)> moreAttributes{};
    std::string scale = "[4, 4, 1]";

    Picture draw() const {
        GltfBuilder builder;
        std::string attributes = builder.addSquare();
        attributes += moreAttributes ? moreAttributes(builder) : "";
        const std::string model = builder.text(
            "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'material': 0, 'attributes': {" +
            attributes + "}}]}], 'materials': [{" + material +
            "}], 'images': [{'uri': 'map.png'}], 'textures': [{'source': 0, 'sampler': 0}], 'samplers': "
            "[{'magFilter': 9728}]");

        Names entities = others;
        entities.insert(entities.end(),
                        {kCamera, entity("render", "'mesh': {'source': 'a.gltf'}, 'transform': {'scale': " +
                                                       scale + "}")});
        return Picture(entities, {{"a.gltf", model}, {"map.png", pngOf(pixels)}});
    }
};

std::string sunFrom(int yaw) {
    return entity("light", fmt::format("'transform': {{'rotation': [0, {}, 0]}}", yaw));
}

} // namespace

class FinishTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTextureTransformMovesTheMap() {
        const Picture picture = Sample{
            "'extensions': {'KHR_materials_unlit': {}}"
            ", 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': "
            "{'KHR_texture_transform': {'offset': [0.5, 0], 'scale': [2, 1]}}}}",
            {0xff0000ff,
             0x0000ffff}}.draw();

        QCOMPARE((Names{picture.at(12, 50), picture.at(37, 50), picture.at(62, 50)}),
                 (Names{"#0000ff", "#ff0000", "#0000ff"}));
    }

    void aMapCanUseTheSecondUvSetAndVertexColoursTintIt() {
        const auto attributes = [](GltfBuilder& builder) {
            const int uvs = builder.addFloats("VEC2", std::vector<float>(12, 0.75f));
            std::string colors;
            for (int vertex = 0; vertex < 6; ++vertex) {
                colors += {'\xff', 0, '\xff', '\xff'};
            }
            return fmt::format(", 'TEXCOORD_1': {}, 'COLOR_0': {}", uvs,
                               builder.addBytes("VEC4", colors, true));
        };
        const Picture picture =
            Sample{"'extensions': {'KHR_materials_unlit': {}}"
                   ", 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1}}",
                   {0xff0000ff, 0x00ffffff},
                   {},
                   attributes}
                .draw();

        QCOMPARE(picture.at(12, 50), "#0000ff");
    }

    void aNormalMapTiltsTheSurfaceWithOrWithoutTangentsAndInAMirror() {
        const auto tangents = [](GltfBuilder& builder) {
            std::vector<float> numbers;
            for (int vertex = 0; vertex < 6; ++vertex) {
                numbers.insert(numbers.end(), {1, 0, 0, 1});
            }
            return fmt::format(", 'TANGENT': {}", builder.addFloats("VEC4", numbers));
        };

        // Its left half leans towards +U, and its right half away from it.
        Sample sample{"'normalTexture': {'index': 0}, 'pbrMetallicRoughness': {'metallicFactor': 0}",
                      {0xda80daff, 0x2580daff},
                      {kDark, sunFrom(60)}};
        for (const bool hasTangents : {false, true}) {
            for (const char* scale : {"[4, 4, 1]", "[-4, 4, 1]"}) {
                sample.moreAttributes = hasTangents ? +tangents : nullptr;
                sample.scale = scale;
                const Picture picture = sample.draw();
                QVERIFY2(picture.brightness(25, 50) > 220 && picture.brightness(75, 50) < 10, scale);
            }
        }
    }

    void occlusionDarkensOnlyTheSkysLight() {
        Sample sample{"'occlusionTexture': {'index': 0}, 'pbrMetallicRoughness': {'metallicFactor': 0}",
                      {0x000000ff, 0xffffffff},
                      {kNoSun}};
        const Picture inShade = sample.draw();
        QVERIFY(inShade.brightness(25, 50) == 0 && inShade.brightness(75, 50) > 100);

        sample.others = {kDark, sunFrom(0)};
        const Picture inSun = sample.draw();
        QVERIFY(inSun.brightness(25, 50) > 220 && inSun.at(25, 50) == inSun.at(74, 50));
    }

    void emissionNeedsNoLightAndHasAStrength() {
        const Picture picture = Sample{
            "'emissiveTexture': {'index': 0}, 'emissiveFactor': [0.125, 0.125, 0.125], 'extensions': "
            "{'KHR_materials_emissive_strength': {'emissiveStrength': 4}}",
            {0x00ff00ff},
            {kDark, kNoSun}}.draw();

        QCOMPARE(picture.at(50, 50), "#00bc00");
    }

    void aMaskCutsHolesInTheMeshAndInItsShadow() {
        Sample sample{"'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}",
                      {0xff000040, 0xff0000c0}};
        sample.scale = "[2, 2, 1]";
        sample.others = {
            kDark, entity("light", "'transform': {'rotation': [-60, 0, 0]}, 'light': {'shadows': true}"),
            entity("render", "'transform': {'position': [0, 0, -1], 'scale': [20, 20, 0.01]}, 'material': "
                             "{'color': '#00ff00'}")};
        const Picture picture = sample.draw();

        QVERIFY(picture.image.pixelColor(38, 40).green() > 150 &&
                picture.image.pixelColor(62, 40).green() == 0);
        QVERIFY(picture.brightness(42, 85) > 80 && picture.brightness(58, 85) == 0);
    }

    void seeThroughThingsAreLaidOverEachOtherFromTheBack() {
        const auto pane = [](const char* color, float z) {
            return entity("render", fmt::format("'transform': {{'position': [0, 0, {}], 'scale': [1, 1, "
                                                "0.01]}}, 'material': {{'color': {}, 'unlit': true}}",
                                                z, color));
        };
        const std::string red = pane("[1, 0, 0, 0.6]", 0.5f);
        const std::string blue = pane("[0, 0, 1, 0.6]", 0);

        QCOMPARE(Picture({kCamera, red, blue}).at(50, 50), "#cb0086");
        QCOMPARE(Picture({kCamera, blue, red}).at(50, 50), "#cb0086");
    }
};

} // namespace diorama

DIORAMA_SUITE(FinishTest)

#include "finish_test.moc"
