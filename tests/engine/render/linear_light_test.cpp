#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"

namespace diorama {

namespace {

std::string look(const std::string& fields) {
    return placed("look", "environment", {}, fields);
}

std::string unlitSun() {
    return placed("sun", "light", {}, "'intensity': 0");
}

std::string pane(const std::string& material, float z = 0) {
    return slab(fmt::format("pane{}", z), {0, 0, z}, {9, 9, 0.01f}, material);
}

QColor middleOf(const Names& entities, const Playing::Files& files = {}) {
    return Studio(entities, files).shoot().pixelColor(50, 50);
}

} // namespace

class LinearLightTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void halfTransparentWhiteOverBlackIs188() {
        QCOMPARE(middleOf({kCamera, pane("'color': [1, 1, 1, 0.5], 'unlit': true")}), QColor(188, 188, 188));
    }

    void anEdgeIsResolvedInLinearLight() {
        // Its right edge runs through the middle of a column of pixels.
        Studio studio(
            {kCamera, slab("half", {-0.98f, 0, -0.005f}, {2, 9, 0.01f}, "'color': '#ffffff', 'unlit': true")},
            {}, 4);
        QCOMPARE(studio.shoot().pixelColor(50, 50), QColor(188, 188, 188));
    }

    void lightIsToneMappedAfterItIsBlended() {
        const auto glowing = [](const char* fields) {
            return middleOf({kCamera, unlitSun(), look("'intensity': 0"),
                             pane(std::string("'emission': '#ffffff', ") + fields)});
        };
        QCOMPARE(glowing("'emission_strength': 6, 'color': [0, 0, 0, 0.1]"),
                 glowing("'emission_strength': 0.6, 'color': [0, 0, 0]"));
    }

    void aViewThatSkipsTheLinearPictureLooksTheSame() {
        const Names scene{placed("camera", "camera", {0, 1, 4}), look("'fog': 0.05, 'exposure': 1"),
                          placed("lamp", "light", {0, 1, 1}, "'type': 'point', 'intensity': 4"),
                          slab("floor", {0, -0.5f, 0}, {9, 1, 9}),
                          slab("sign", {1, 1, 0}, {1, 1, 1}, "'color': '#fff8f0', 'unlit': true")};
        const QImage direct = Studio(scene).shoot();

        Names withGlass = scene;
        withGlass.push_back(slab("unseen", {0, 1, 2}, {1, 1, 1}, "'color': [1, 1, 1, 0]"));
        const QImage linear = Studio(withGlass).shoot();
        for (int pixel = 0; pixel < 100 * 100; ++pixel) {
            QVERIFY(std::abs(qGray(direct.pixel(pixel % 100, pixel / 100)) -
                             qGray(linear.pixel(pixel % 100, pixel / 100))) <= 1);
        }
    }

    void aTexturesAlphaCountsUnlessTheMaterialIsOpaque() {
        const Playing::Files files{{"half.png", pngOf({0xffffff80})}};
        QCOMPARE(middleOf({kCamera, pane("'texture': 'half.png', 'unlit': true")}, files).red(), 188);
        QCOMPARE(middleOf({kCamera, pane("'texture': 'half.png', 'unlit': true, 'tiling': 2")}, files).red(),
                 188);
        QCOMPARE(
            middleOf({kCamera, pane("'texture': 'half.png', 'unlit': true, 'alpha': 'opaque'")}, files).red(),
            255);
    }

    void solidTexelsOfABlendedMeshHideTheRestOfIt() {
        // One mesh, whose red triangle is in front of its blue one, and is drawn before it.
        GltfBuilder builder;
        const int points =
            builder.addFloats("VEC3", {-1, -1, 0.5f, 1, -1, 0.5f, 0, 1, 0.5f, -1, -1, 0, 1, -1, 0, 0, 1, 0});
        const int colors = builder.addFloats("VEC3", {1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1});
        const std::string model = builder.text(fmt::format(
            "'nodes': [{{'mesh': 0}}], 'meshes': [{{'primitives': [{{'material': 0, 'attributes': "
            "{{'POSITION': {}, 'COLOR_0': {}}}}}]}}], "
            "'materials': [{{'alphaMode': 'BLEND', 'extensions': {{'KHR_materials_unlit': {{}}}}}}]",
            points, colors));

        QCOMPARE(middleOf({kCamera, entity("render", "'mesh': {'source': 'a.gltf'}")}, {{"a.gltf", model}}),
                 QColor(255, 0, 0));
    }

    void aFloorStaysSharpAtAGrazingAngle() {
        // The stripes run away from the eye, and without anisotropic filtering they blur to grey within a few
        // metres.
        Studio studio({placed("camera", "camera", {0, 0.3f, 0}, "'fov': 30"),
                       slab("floor", {0, -0.5f, -10}, {20, 1, 20},
                            "'texture': 'stripes.png', 'unlit': true, 'tiling': 80")},
                      {{"stripes.png", encodePng(paintImage({64, 64}, [](const glm::vec2& place) {
                            return glm::vec4(glm::vec3(place.x < 0.5f), 1);
                        }))}});
        const QImage picture = studio.shoot();
        QVERIFY(std::abs(qGray(picture.pixel(47, 63)) - qGray(picture.pixel(52, 63))) > 150);
    }

    void ambientScalesTheSkysLightButNotItsPicture() {
        const auto shoot = [](const char* ambient) {
            return Studio({placed("camera", "camera", {0, 0, 3}), unlitSun(), look(ambient),
                           slab("box", {}, {1, 1, 1})})
                .shoot();
        };
        const QImage full = shoot("'ambient': 1");
        const QImage none = shoot("'ambient': 0");

        QCOMPARE(none.pixel(5, 5), full.pixel(5, 5));
        QVERIFY(qGray(none.pixel(50, 50)) == 0 && qGray(full.pixel(50, 50)) > 100);
    }

    void aPngSkyIsShownAsItIs() {
        QCOMPARE(middleOf({placed("camera", "camera", {}), look("'sky': 'sky.png'")},
                          {{"sky.png", pngOf({0xf0c060ff, 0xf0c060ff})}}),
                 QColor(0xf0, 0xc0, 0x60));
    }

    void onlyWhatIsBrighterThanWhiteBlooms() {
        const auto beside = [](const char* material, const char* bloom) {
            return Studio({kCamera, unlitSun(), look(std::string("'intensity': 0, ") + bloom),
                           slab("spot", {}, {0.4f, 0.4f, 0.01f}, material)})
                .lightAt(60, 50)
                .r;
        };
        QVERIFY(beside("'emission': '#ffffff', 'emission_strength': 10", "'bloom': 1") > 0.05f);
        QCOMPARE(beside("'emission': '#ffffff', 'emission_strength': 10", "'bloom': 0"), 0);
        QCOMPARE(beside("'color': '#ffffff', 'unlit': true", "'bloom': 1"), 0);
    }

    void occlusionDarkensACornerButNotAnOpenWallOrSunlight() {
        const auto shoot = [](const std::string& fields, const std::string& sun) {
            return Studio({kCamera, sun, look(fields), pane("'color': '#cccccc'"),
                           slab("ledge", {0, -1, 0.5f}, {9, 1, 1})})
                .shoot();
        };
        const QImage plain = shoot("", unlitSun());
        const QImage occluded = shoot("'occlusion': 1", unlitSun());
        QVERIFY(qGray(occluded.pixel(50, 61)) < qGray(plain.pixel(50, 61)) - 10);
        QCOMPARE(occluded.pixel(50, 20), plain.pixel(50, 20));

        const std::string sun = placed("sun", "light", {});
        QCOMPARE(shoot("'intensity': 0, 'occlusion': 1", sun).pixel(50, 61),
                 shoot("'intensity': 0, 'occlusion': 1e-6", sun).pixel(50, 61));
    }

    void gradingAndTheVignetteChangeThePicture() {
        const auto graded = [](const char* fields) {
            return Studio({kCamera, look(fields), pane("'color': '#c06040', 'unlit': true")}).shoot();
        };

        const QColor grey = graded("'saturation': 0").pixelColor(50, 50);
        QVERIFY(grey.red() == grey.blue() && grey.red() > 0x60);
        const QColor harsh = graded("'contrast': 1.2").pixelColor(50, 50);
        QVERIFY(harsh.red() > 0xc8 && harsh.blue() < 0x3c);
        const QColor cold = graded("'temperature': -1").pixelColor(50, 50);
        QVERIFY(cold.red() < 0xb8 && cold.blue() > 0x48);
        QCOMPARE(graded("'tint': '#ff0000'").pixelColor(50, 50), QColor(0xc0, 0, 0));

        const QImage framed = graded("'vignette': 1");
        QVERIFY(framed.pixelColor(50, 50) == QColor(0xc0, 0x60, 0x40) && qRed(framed.pixel(1, 1)) < 30);
    }

    void glassShowsWhatIsBehindItAndCastsNoShadow() {
        const std::string sun = placed("sun", "light", {}, "'shadows': true, 'intensity': 0.5", {0, 30, 0});
        const Names room{kCamera, sun, look("'intensity': 0"), pane("'color': '#ffffff'", -1)};
        const float bare = Studio(room).lightAt(50, 50).g;

        Names glazed = room;
        glazed.push_back(pane("'color': '#00ff00', 'transmission': 1, 'roughness': 0"));
        const glm::vec3 through = Studio(glazed).lightAt(50, 50);
        QVERIFY(through.r < 0.01f && std::abs(through.g / bare - 0.96f) < 0.03f);
    }
};

} // namespace diorama

DIORAMA_SUITE(LinearLightTest)

#include "linear_light_test.moc"
