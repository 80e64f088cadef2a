#include "tests/support/picture.h"
#include "tests/support/suite.h"

namespace diorama {

class PictureTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anUnlitColourComesOutAsItWasWritten() {
        const Picture picture({kCamera, entity("render", "'material': {'color': '#ff8033', 'unlit': true}")});

        QCOMPARE(picture.at(50, 50), "#ff8033");
        QCOMPARE(picture.at(5, 5), "#000000");
    }

    void aTextureIsTheRightWayRound() {
        const Picture picture(
            {kCamera,
             entity("render", "'mesh': {'source': 'square.gltf'}, 'transform': {'scale': [4, 4, 1]}")});

        QCOMPARE((Names{picture.at(25, 25), picture.at(75, 25), picture.at(25, 75), picture.at(75, 75)}),
                 (Names{"#ff0000", "#00ff00", "#0000ff", "#ffffff"}));
    }

    void whatIsNotLiveIsNotDrawn() {
        const Picture picture({kCamera, entity("render", "'mesh': {'enabled': false}"),
                               "{'id': 'off', 'active': false}, {'parent': 'off', 'policies': ['render']}"});

        QCOMPARE(picture.at(50, 50), "#000000");
        QCOMPARE(picture.stats["drawn"], Value(0));
    }

    void aDirectionalLightShinesAlongMinusZ() {
        const Picture facing({kCamera, kWall, entity("light", "")});
        const Picture behind({kCamera, kWall, entity("light", "'transform': {'rotation': [0, 180, 0]}")});

        QVERIFY(facing.brightness(50, 50) > behind.brightness(50, 50) + 60);
        QVERIFY(std::abs(facing.brightness(50, 50) - facing.brightness(10, 50)) < 10);
    }

    void aPointLightFadesAndASpotHasAnEdge() {
        const std::string place = "'transform': {'position': [0, 0, 1]}, ";
        const Picture dark({kCamera, kWall, entity("light", "'light': {'intensity': 0}")});
        const Picture point({kCamera, kWall, entity("light", place + "'light': {'type': 'point'}")});
        const Picture spot(
            {kCamera, kWall, entity("light", place + "'light': {'type': 'spot', 'angle': 40}")});

        QVERIFY(point.brightness(50, 50) > point.brightness(75, 50) + 20);
        QVERIFY(point.brightness(75, 50) > dark.brightness(75, 50) + 20);
        QCOMPARE(spot.at(50, 50), point.at(50, 50));
        QCOMPARE(spot.at(75, 50), dark.at(75, 50));
    }

    void aShadowFallsAwayFromTheLight() {
        const Picture picture(
            {kCamera, kWall, entity("render", "'transform': {'position': [0, 0, 0.5]}"),
             entity("light", "'transform': {'rotation': [0, 60, 0]}, 'light': {'shadows': true}")});

        QVERIFY(picture.brightness(10, 50) + 30 < picture.brightness(90, 50));
    }

    void aHigherCameraDrawsOnTop() {
        const std::string inset =
            "'camera': {'background': '#0000ff', 'viewport': [0, 0, 0.5, 0.5], 'priority': ";
        const Picture above({entity("camera", inset + "1}"), kCamera});
        const Picture below({kCamera, entity("camera", inset + "-1}")});

        QCOMPARE(above.at(25, 75), "#0000ff");
        QCOMPARE(above.at(75, 25), "#000000");
        QCOMPARE(below.at(25, 75), "#000000");
    }

    void aScriptCanChangeWhatOneCameraSeesAndShowAHud() {
        const Picture picture(
            {kCamera,
             "{'name': 'box', 'policies': ['render'], 'components': {'material': {'color': '#ff0000', "
             "'unlit': true}}}",
             R"({'policies': ['camera', 'script'], 'components': {'script': [{'source': 'a.lua'}], 'transform': {'position': [0, 0, 2]},
                                   'camera': {'priority': -1, 'viewport': [0, 0, 0.01, 0.01]}}})"},
            {{"a.lua", R"(return {onEndRender = function() world:find('box').material.color = '#00ff00' end,
                                         onUpdate = function() hud.anchor('bottom') hud.bar(1, '', '#0000ff') end})"}});

        QCOMPARE(picture.at(50, 36), "#00ff00");
        QCOMPARE(picture.at(60, 66), "#0000ff");
    }

    void drawsManyAtOnceAndOnlyThoseInView() {
        Names entities{kCamera};
        for (int i = 0; i < 200; ++i) {
            entities.push_back(entity(
                "render",
                fmt::format("'transform': {{'position': [0, 0, {}]}}, 'material': {{'color': [{}, 0, 0]}}",
                            i < 150 ? -i / 2 : i, i / 200.0)));
        }
        const Picture picture(entities);

        QCOMPARE(picture.stats["drawn"], Value(150));
        QCOMPARE(picture.stats["drawCalls"], Value(1));
    }

    void aSceneWithoutCameraOrLightIsFramedAndVisible() {
        const Picture picture(
            {entity("render", "'transform': {'position': [900, 0, 0]}, 'material': {'color': '#ff0000'}")});

        const QColor middle = picture.image.pixelColor(50, 50);
        QVERIFY(middle.red() > 120 && middle.green() < 90);
        VERIFY_CONTAINS(picture.warnings, "warning: there is no live camera");
        VERIFY_CONTAINS(picture.warnings, "warning: there is no live light");
    }
};

} // namespace diorama

DIORAMA_SUITE(PictureTest)
#include "picture_test.moc"
