#include "tests/support/studio.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// A white diamond on black, which two cameras show side by side.
QImage diamonds(const std::string& left, const std::string& right) {
    const std::string both = "'projection': 'orthographic', 'size': 4, 'background': '#000000', ";
    return Studio(
               {placed("left", "camera", {0, 0, 5}, both + "'viewport': [0, 0, 0.5, 1], " + left, {0, 0, 30}),
                placed("right", "camera", {0, 0, 5}, both + "'viewport': [0.5, 0, 0.5, 1], " + right,
                       {0, 0, 30}),
                slab("diamond", {}, glm::vec3(2), "'unlit': true, 'color': '#ffffff'")},
               {}, 4, {200, 100})
        .shoot();
}

int pixelsThat(const QImage& picture, int firstColumn, const std::function<bool(int grey)>& holds) {
    int count = 0;
    for (int pixel = 0; pixel < 100 * 100; ++pixel) {
        count += holds(qGray(picture.pixel(firstColumn + pixel % 100, pixel / 100))) ? 1 : 0;
    }
    return count;
}

bool isBetween(int grey) {
    return grey > 10 && grey < 245;
}

} // namespace

class RenderScaleTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachCameraChoosesWhetherEdgesAreSmoothed() {
        const QImage picture = diamonds("'antialias': false", "'antialias': true");
        QCOMPARE(pixelsThat(picture, 0, isBetween), 0);
        QVERIFY(pixelsThat(picture, 100, isBetween) > 50);
    }

    void aReducedViewShowsTheSameInTheSamePlaceWithSofterEdges() {
        const QImage picture = diamonds("'antialias': false", "'antialias': false, 'render_scale': 0.25");
        for (const int firstColumn : {0, 100}) {
            QCOMPARE(qGray(picture.pixel(firstColumn + 50, 50)), 255);
            QVERIFY(std::abs(pixelsThat(picture, firstColumn, [](int grey) { return grey > 127; }) - 2500) <
                    150);
        }
        QCOMPARE(pixelsThat(picture, 0, isBetween), 0);
        QVERIFY(pixelsThat(picture, 100, isBetween) > 400);
    }
};

} // namespace diorama

DIORAMA_SUITE(RenderScaleTest)

#include "render_scale_test.moc"
