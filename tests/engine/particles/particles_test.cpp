#include "engine/particles/emitters.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/program.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"

namespace diorama {

namespace {

std::string emitter(const std::string& fields, const glm::vec3& position = {}) {
    return placed("fire", "particles", position, fields);
}

std::vector<Sprite> spritesOf(const Playing& game) {
    std::vector<Sprite> sprites;
    game.world().system<Emitters>()->find(game["fire"])->listSprites(sprites);
    std::ranges::sort(sprites, {}, [](const Sprite& sprite) { return sprite.position.x; });
    return sprites;
}

std::vector<Sprite> spritesAfter(const std::string& fields, double seconds, int framesASecond = 10) {
    const Playing game(emitter(fields), {});
    for (long frame = std::lround(seconds * framesASecond); frame > 0; --frame) {
        game.world().step(1.0 / framesASecond);
    }
    return spritesOf(game);
}

/// One particle that stands still and fills the middle of the picture.
std::string oneParticle(const std::string& fields, const glm::vec3& position = {}) {
    return emitter("'rate': 0, 'bursts': [{'count': 1}], 'speed': 0, 'life': 1, 'size': 2, " + fields,
                   position);
}

} // namespace

class ParticlesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDumpCountsRateTimesLifeAndHasNoMoreEntities() {
        const Playing game(emitter("'rate': 100, 'life': 1.5"), {});
        const Value entities =
            json(runDiorama("run . --headless --frames 300 --dump -", game.folder.path()).out)["entities"];
        QCOMPARE(entities.items().size(), 1U);
        QVERIFY(std::abs(entities.items()[0]["particles"].number() - 150) <= 1);
    }

    void aSeedGivesTheSameParticlesAtAnyFrameRate() {
        const std::string fields = "'rate': 37.3, 'bursts': [{'time': 0.25, 'count': 9}], 'duration': 0.7, "
                                   "'shape': 'sphere', 'variation': 0.5, "
                                   "'gravity': 1, 'drag': 0.7, 'turbulence': 0.2, 'seed': ";
        const std::vector<Sprite> usual = spritesAfter(fields + "5", 3, 60);
        QVERIFY(usual.size() > 80);

        for (const int rate : {1, 7, 144}) {
            QVERIFY(std::ranges::equal(
                spritesAfter(fields + "5", 3, rate), usual,
                [](const Sprite& a, const Sprite& b) { return Near(a.position) == Near(b.position); }));
        }
        QVERIFY(!(Near(spritesAfter(fields + "6", 3).front().position) == Near(usual.front().position)));
    }

    void eachShapeFillsItsExtent() {
        for (const auto& [shape, size] : {std::pair("point", glm::vec3(0)),
                                          {"box", {2, 4, 6}},
                                          {"sphere", {2, 4, 6}},
                                          {"disc", {2, 0, 6}}}) {
            Aabb box;
            for (const Sprite& sprite : spritesAfter(
                     fmt::format("'shape': '{}', 'extent': [2, 4, 6], 'speed': 0, 'rate': 9000", shape), 1)) {
                box.add(sprite.position);
            }
            QVERIFY2(glm::distance(box.size(), size) < 0.2f && glm::length(box.centre()) < 0.1f, shape);
        }
    }

    void gravityAndTheCurvesFollowItsAge() {
        const Sprite sprite =
            spritesAfter(
                "'rate': 0, 'bursts': [{'count': 1}], 'speed': 4, 'spread': 0, 'gravity': 1, 'size': 2, "
                "'size_over_life': [{'time': 0, 'value': 0}, {'time': 1, 'value': 1}], "
                "'color_over_life': [{'time': 0, 'color': '#ff0000'}, {'time': 1, 'color': [1, 0, 0, 0]}]",
                1)
                .at(0);
        QCOMPARE(Near(sprite.position), Near(0, 4 - 9.81f / 2, 0));
        QCOMPARE(Near(sprite.size, sprite.color.g, sprite.color.a), Near(1, 0, 0.5f));
    }

    void burstsComeOnceOrInEachRound() {
        const std::string bursts =
            "'rate': 0, 'life': 100, 'bursts': [{'count': 5}, {'time': 0.55, 'count': 2}], ";
        QCOMPARE(spritesAfter(bursts, 2.3).size(), 7U);
        QCOMPARE(spritesAfter(bursts + "'duration': 1", 2.3).size(), 19U);
        QCOMPARE(spritesAfter(bursts + "'duration': 1, 'loop': false", 2.3).size(), 7U);
        QCOMPARE(spritesAfter("'life': 100, 'duration': 0.95, 'loop': false", 2.3).size(), 10U);
    }

    void oneThatIsNotLiveIsUnseenAndThenResumes() {
        Studio studio({kCamera, oneParticle("")});
        studio.game.run(3);
        QVERIFY(studio.lightAt(50, 50).r > 0.5f);

        studio.world().setActive(studio.game["fire"], false);
        studio.game.run(50);
        QCOMPARE(studio.lightAt(50, 50).r, 0);

        studio.world().setActive(studio.game["fire"], true);
        studio.game.run(1);
        QVERIFY(std::abs(spritesOf(studio.game).at(0).age - 0.4f) < 1e-3f);
    }

    void aFlipbookPlaysRowByRow() {
        Studio studio({kCamera, oneParticle("'texture': 'a.png', 'columns': 2, 'rows': 2, 'glow': 0.5")},
                      {{"a.png", fourColorPng()}});
        for (const glm::vec3 color : {glm::vec3(1, 0, 0), {0, 1, 0}, {0, 0, 1}, {1, 1, 1}}) {
            studio.world().step(0.22);
            QVERIFY(glm::distance(studio.lightAt(50, 50), color / 2.0f) < 0.05f);
        }
    }

    void theyAddCoverOrAreLitAndSortAmongBlendedMeshes() {
        const auto middle = [](const std::string& fields, const std::string& other, float z = 0.5f) {
            Studio studio(
                {kCamera, placed("night", "environment", {}, "'intensity': 0"),
                 placed("sun", "light", {}, "'intensity': 0.5"),
                 oneParticle("'texture': 'a.png', 'color': '#ff0000', 'glow': 0.5, " + fields, {0, 0, z}),
                 slab("other", {}, {9, 9, 0.01f}, other)},
                {{"a.png", pngOf({0xffffffff})}});
            studio.game.run(1);
            return glm::round(studio.lightAt(50, 50) * 16.0f) / 16.0f;
        };
        const std::string blue = "'unlit': true, 'color': '#0000bc'";
        const std::string veil = "'unlit': true, 'color': [0, 0, 0, 0.5]";

        QCOMPARE(Near(middle("", blue)), Near(0.5f, 0, 0));
        QCOMPARE(Near(middle("'additive': true", blue)), Near(0.5f, 0, 0.5f));
        QCOMPARE(Near(middle("'lit': true", blue)), Near(0.125f, 0, 0));
        QCOMPARE(Near(middle("'softness': 1", blue)), Near(0.25f, 0, 0.25f));
        QCOMPARE(Near(middle("", veil)), Near(0.5f, 0, 0));
        QCOMPARE(Near(middle("", veil, -0.5f)), Near(0.25f, 0, 0));
    }

    void scriptsEmitCountAndRestart() {
        Playing game(
            emitter("'rate': 0") + "," + scripted("s", {"a.lua"}),
            {{"a.lua",
              scriptWith("onStart",
                         "local e = world:find('fire') e:emitParticles(12) print(e:particleCount() == 12) "
                         "e:restartParticles() print(e:particleCount() == 0) e:emitParticles(-1)")}});
        QCOMPARE(game.run(), (Names{"true", "true"}));
        VERIFY_CONTAINS(game.problems(), "the count must be from 0 to");
    }

    void tooManyAreRefused() {
        VERIFY_CONTAINS(Playing(emitter("'rate': 1e9"), {}).problems(),
                        "particles.rate: it would have 2000000000 particles at once");
    }
};

} // namespace diorama

DIORAMA_SUITE(ParticlesTest)

#include "particles_test.moc"
