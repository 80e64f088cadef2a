#include "engine/render/cascades.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/suite.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

std::string environment(const std::string& fields) {
    return entity("environment", "'environment': {" + fields + "}");
}

/// Red where X is negative, and blue where it is positive, both of brightness 0.5.
std::string twoColorHdr() {
    std::string file = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 32 +X 64\n";
    for (int pixel = 0; pixel < 64 * 32; ++pixel) {
        file += pixel % 64 < 32 ? std::string{'\x80', 0, 0, '\x80'} : std::string{0, 0, '\x80', '\x80'};
    }
    return file;
}

std::string lightAt(const glm::vec3& place, const std::string& fields) {
    return entity("light", fmt::format("'transform': {{'position': [{}, {}, {}]}}, 'light': {{{}}}", place.x,
                                       place.y, place.z, fields));
}

} // namespace

class LightingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSkyPictureIsSeenMirroredAndLights() {
        const auto draw = [](const std::string& material, int rotation) {
            return Picture({entity("camera", "'transform': {'position': [0, 0, 2]}, 'camera': {'fov': 90}"),
                            lightAt({}, "'intensity': 0"),
                            environment(fmt::format("'sky': 'a.hdr', 'rotation': {}", rotation)),
                            entity("render", "'mesh': {'source': 'builtin:sphere'}, 'transform': {'scale': "
                                             "[2, 2, 2]}, 'material': {'color': '#ffffff', " +
                                                 material + "}")},
                           {{"a.hdr", twoColorHdr()}});
        };

        const Picture mirror = draw("'metallic': 1, 'roughness': 0", 0);
        QCOMPARE((Names{mirror.at(5, 50), mirror.at(65, 50)}), (Names{"#bc0000", "#0000bc"}));
        QVERIFY(mirror.at(35, 50) == "#bc0000" || mirror.at(35, 50) == "#bb0000");

        const QColor matt = draw("'roughness': 1", 180).image.pixelColor(28, 50);
        QVERIFY(matt.blue() > 160 && matt.red() > 30 && matt.red() < 110 && matt.green() == 0);
    }

    void anEvenSkyLightsAsBrightlyAsItIs() {
        for (const glm::vec4& factor : irradianceOf([](const glm::vec3&) { return glm::vec3(1); })) {
            QVERIFY(std::abs(factor.r - std::round(factor.r)) < 0.02f);
        }

        const Picture picture(
            {kCamera, kWall, lightAt({}, "'intensity': 0"),
             environment("'zenith': '#808080', 'horizon': '#808080', 'ground': '#808080'")});
        QVERIFY(std::abs(picture.brightness(50, 50) - 128) <= 2);
    }

    void aStopOfExposureDoublesTheLight() {
        const Picture exposed(
            {kCamera, kWall, lightAt({}, "'intensity': 0.1"), environment("'intensity': 0, 'exposure': 1")});
        const Picture doubled(
            {kCamera, kWall, lightAt({}, "'intensity': 0.2"), environment("'intensity': 0")});

        QCOMPARE(exposed.at(50, 50), doubled.at(50, 50));
        QVERIFY(exposed.brightness(50, 50) > 100);
    }

    void fogThickensWithDistance() {
        // Half is gone after the two metres to the middle of the box's face.
        const Picture picture(
            {kCamera, environment("'fog': 0.3466, 'fog_color': '#000000'"),
             entity(
                 "render",
                 "'transform': {'scale': [9, 9, 0.001]}, 'material': {'color': '#ffffff', 'unlit': true}")});

        QVERIFY(std::abs(picture.brightness(50, 50) - 188) <= 1);
        QVERIFY(picture.brightness(2, 2) < 155);
    }

    void aSpotCastsAShadow() {
        const auto draw = [](const char* shadows) {
            return Picture(
                {kCamera, kWall, environment("'intensity': 0"),
                 lightAt({1, 0, 2},
                         fmt::format("'type': 'spot', 'angle': 120, 'intensity': 4, 'shadows': {}", shadows)),
                 entity("render", "'transform': {'position': [0, 0, 1], 'scale': [0.3, 0.3, 0.01]}")});
        };

        const Picture shaded = draw("true");
        const Picture plain = draw("false");
        QVERIFY(shaded.brightness(25, 50) == 0 && plain.brightness(25, 50) > 80);
        QCOMPARE(shaded.at(75, 50), plain.at(75, 50));
    }

    void theSunsShadowReachesThroughEveryCascade() {
        for (const float away : {1.5f, 6.0f, 20.0f, 60.0f}) {
            const auto slab = [&](float x, float z, float size) {
                return entity(
                    "render",
                    fmt::format("'transform': {{'position': [{0}, 0, {1}], 'scale': [{2}, {2}, 0.001]}}",
                                x * away, 2 + z * away, size * away));
            };
            const Picture picture(
                {kCamera, environment("'intensity': 0"), slab(0, -1, 3), slab(0.5f, -0.5f, 0.2f),
                 entity("light", "'transform': {'rotation': [0, 45, 0]}, 'light': {'shadows': true}")});

            QCOMPARE(picture.brightness(50, 50), 0);
            QVERIFY(picture.brightness(42, 50) > 100 && picture.brightness(58, 50) > 100);
        }
    }

    void cascadesMoveByWholeTexelsAndKeepTheirSize() {
        const PlacedLight sun{{.shadowDistance = 80}, {}, glm::normalize(glm::vec3(1, -2, 0.5f))};
        const auto cascadesAt = [&](float step) {
            const glm::mat4 pose = glm::rotate(
                glm::translate(glm::mat4(1), glm::vec3(0.013f, 0.007f, -0.11f) * step), step, {0, 1, 0});
            return cascadesFor({pose, glm::perspective(1.0f, 1.5f, 0.1f, 500.0f)}, sun,
                               {glm::vec3(-900), glm::vec3(900)});
        };

        for (int step = 1; step < 20; ++step) {
            for (std::size_t i = 0; i < kCascades; ++i) {
                const Cascade first = cascadesAt(0).at(i);
                const Cascade later = cascadesAt(static_cast<float>(step)).at(i);
                const glm::vec2 texels = (later.toMap[3] - first.toMap[3]) * (kCascadeTexels / 2.0f);

                QVERIFY(first.radius > 0 && later.radius == first.radius);
                QVERIFY(glm::distance(texels, glm::round(texels)) < 0.02f);
            }
        }
    }

    void aModelsOwnLightShinesUnlessItIsTurnedOff() {
        GltfBuilder builder;
        builder.addSquare();
        const std::string lamp =
            builder.text("'nodes': [{'translation': [0, 0, 1], 'extensions': {'KHR_lights_punctual': "
                         "{'light': 0}}}], 'extensions': {'KHR_lights_punctual': {'lights': [{'type': "
                         "'point', 'color': [0, 1, 0], 'intensity': 1.5708}]}}");
        const auto draw = [&](const char* lights) {
            return Picture(
                {kCamera, kWall, environment("'intensity': 0"), lightAt({}, "'intensity': 0"),
                 entity("render", fmt::format("'mesh': {{'source': 'lamp.gltf', 'lights': {}}}", lights))},
                {{"lamp.gltf", lamp}});
        };

        const QColor lit = draw("true").image.pixelColor(50, 50);
        QVERIFY(lit.red() == 0 && std::abs(lit.green() - 188) <= 3);
        QCOMPARE(draw("false").at(50, 50), "#000000");
    }

    void withoutPerspectiveDistanceDoesNotChangeSize() {
        const auto box = [](int x, int z) {
            return entity("render", fmt::format("'transform': {{'position': [{}, 0, {}]}}, 'material': "
                                                "{{'color': '#ffffff', 'unlit': true}}",
                                                x, z));
        };
        const Picture picture(
            {entity("camera", "'camera': {'projection': 'orthographic', 'size': 5, 'background': '#000000'}"),
             box(-1, -2), box(1, -50)});

        for (const int middle : {30, 70}) {
            QVERIFY(picture.at(middle + 9, 41) == "#ffffff" && picture.at(middle + 11, 50) == "#000000");
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(LightingTest)

#include "lighting_test.moc"
