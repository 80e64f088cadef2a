#include "tests/support/studio.h"
#include "tests/support/suite.h"

namespace diorama {

namespace {

Names yard() {
    return {placed("camera", "camera", {0, 2, 5}, "'fov': 45", {-18, 0, 0}),
            slab("ground", {0, -0.5f, 0}, {20, 1, 20}, "'color': '#808080'")};
}

Names layeredMaterials() {
    Names entities = yard();
    entities.push_back(placed("sun", "light", {}, "'shadows': true", {-40, 30, 0}));
    entities.push_back(slab("bar", {0, 0.3f, -1.5f}, {6, 0.6f, 0.2f}, "'color': '#2050c0'"));

    float x = -2.5f;
    for (const char* material : {"'transmission': 1, 'thickness': 1, 'roughness': 0",
                                 "'transmission': 1, 'roughness': 0.4, 'color': '#c0ffd0'",
                                 "'clearcoat': 1, 'roughness': 0.8, 'color': '#a00000'",
                                 "'sheen': '#ff9090', 'sheen_roughness': 0.5, 'color': '#300010'",
                                 "'iridescence': 1, 'roughness': 0.2, 'color': '#101010'",
                                 "'anisotropy': 0.9, 'metallic': 1, 'roughness': 0.3"}) {
        entities.push_back(fmt::format(
            "{{'policies': ['render'], 'components': {{'transform': {{'position': [{}, 0.5, 0]}}, "
            "'mesh': {{'source': 'builtin:sphere'}}, 'material': {{{}}}}}}}",
            x++, material));
    }
    return entities;
}

Names campfire() {
    Names entities = yard();
    entities.insert(entities.end(),
                    {placed("night", "environment", {},
                            "'intensity': 0.03, 'bloom': 0.7, 'occlusion': 1, 'vignette': 0.4"),
                     placed("glow", "light", {0, 0.6f, 0},
                            "'type': 'point', 'shadows': true, 'color': '#ffa050', 'intensity': 4"),
                     placed("fire", "particles", {0, 0.1f, 0},
                            "'prewarm': true, 'rate': 60, 'life': 0.8, 'size': 0.3, 'additive': true, "
                            "'color': '#ff7020', 'glow': 2"),
                     slab("log", {1.2f, 0.25f, 0.3f}, {0.5f, 0.5f, 1.2f}),
                     slab("post", {-1.2f, 0.7f, -0.8f}, {0.3f, 1.4f, 0.3f})});
    return entities;
}

Names sunlitRoom() {
    Names entities = redRoom();
    entities.back() = placed("sun", "light", {}, "'shadows': true, 'intensity': 6", {-35, 70, 0});
    entities.insert(entities.end(),
                    {placed("camera", "camera", {0, 1.5f, 2.8f}, "'fov': 75"),
                     placed("volume", "light_volume", {0, 1.5f, 0}, "'size': [6, 3, 6]"),
                     slab("mirror", {-1, 0.6f, -1.5f}, glm::vec3(1.2f), "'metallic': 1, 'roughness': 0.1")});
    return entities;
}

/// Drivers differ a little everywhere, and more along edges.
bool looksLike(const QImage& picture, const QImage& reference) {
    double total = 0;
    int farOff = 0;
    for (int y = 0; y < picture.height() && picture.size() == reference.size(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const QRgb a = picture.pixel(x, y);
            const QRgb b = reference.pixel(x, y);
            const int off = std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                                      std::abs(qBlue(a) - qBlue(b))});
            total += off;
            farOff += off > 24 ? 1 : 0;
        }
    }

    const int pixels = picture.width() * picture.height();
    return picture.size() == reference.size() && total / pixels < 2 && farOff < pixels / 300;
}

} // namespace

class ReferencePictureTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachSceneLooksAsItDid() {
        for (const auto& [name, entities] :
             {std::pair("materials", layeredMaterials()), {"campfire", campfire()}, {"room", sunlitRoom()}}) {
            Studio studio(entities, {}, 4, {256, 144});
            studio.game.run(1);
            const QImage picture = studio.shoot().convertToFormat(QImage::Format_RGB32);

            const QString file = QString(name) + ".png";
            if (!looksLike(picture, QImage(DIORAMA_SOURCE_DIR "/tests/engine/render/pictures/" + file))) {
                picture.save(file);
                QTest::qFail(qPrintable(QFileInfo(file).absoluteFilePath() +
                                        " differs; if it is right, copy it to tests/engine/render/pictures"),
                             __FILE__, __LINE__);
            }
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(ReferencePictureTest)

#include "reference_picture_test.moc"
#include <QFileInfo>
