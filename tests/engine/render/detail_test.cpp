#include "assets/detail_levels.h"
#include "assets/primitives.h"
#include "engine/render/draw_list.h"
#include "engine/spatial/spatial_index.h"
#include "tests/support/many.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

std::string ballAt(const std::string& id, float z, float size = 1) {
    return fmt::format("{{'id': '{0}', 'policies': ['render'], 'components': {{'transform': {{'position': "
                       "[0, 0, {1}], 'scale': [{2}, {2}, {2}]}}, 'mesh': {{'source': 'builtin:sphere'}}}}}}",
                       id, z, size);
}

Geometry sphereWithHardEdges() {
    const Geometry smooth = *builtinModel("builtin:sphere")->parts.front().geometry;
    Geometry hard;
    for (std::size_t corner = 0; corner < smooth.indices.size(); ++corner) {
        const auto at = [&](std::size_t each) {
            return smooth.vertices[smooth.indices[corner / 3 * 3 + each]].position;
        };
        hard.indices.push_back(static_cast<std::uint32_t>(corner));
        hard.vertices.push_back({at(corner % 3), glm::normalize(at(0) + at(1) + at(2))});
    }
    return hard;
}

Resolution lookingDownZ(int height) {
    return {glm::mat4(1), glm::perspective(glm::radians(90.0f), 1.0f, 0.1f, 1e5f), height};
}

} // namespace

class DetailTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void levelsStayCloseToTheMeshAndFaceOutwards() {
        for (const Geometry& ball :
             {*builtinModel("builtin:sphere")->parts.front().geometry, sphereWithHardEdges()}) {
            const std::vector<DetailLevel> levels = detailLevelsOf(ball);
            QVERIFY(levels.size() >= 2);
            QVERIFY(levels.back().indices.size() < ball.indices.size() / 6);

            for (const DetailLevel& level : levels) {
                for (std::size_t corner = 0; corner < level.indices.size(); corner += 3) {
                    const auto vertex = [&](std::size_t each) {
                        return ball.vertices.at(level.indices[corner + each]);
                    };
                    const glm::vec3 middle =
                        (vertex(0).position + vertex(1).position + vertex(2).position) / 3.0f;
                    QVERIFY(0.5f - glm::length(middle) < level.pixelSpan);
                    QVERIFY(glm::dot(vertex(0).normal, glm::normalize(middle)) > 0.7f);
                }
            }
        }
        QVERIFY(builtinModel("builtin:box")->parts.front().geometry->levels.empty());
    }

    void anyNumberOfVerticesWillDoUsedOrNot() {
        Geometry ball = sphereWithHardEdges();
        for (int extra = 0; extra < 3; ++extra) {
            ball.vertices.emplace_back();
            QVERIFY(!detailLevelsOf(ball).empty());
        }

        ball.vertices.front().position.x = std::numeric_limits<float>::quiet_NaN();
        QVERIFY(detailLevelsOf(ball).empty());
    }

    void smallThingsThatFillAnAreaTogetherAreDrawn() {
        const auto countSeen = [](int spacing) {
            const Stage stage(manyEntities(2500, [&](int tile) {
                return fmt::format("{{'policies': ['render'], 'components': {{'transform': {{'position': "
                                   "[{}, {}, -3000]}}}}}}",
                                   tile % 50 * spacing, tile / 50 * spacing);
            }));
            std::vector<Entity> visible;
            stage.world.system<SpatialIndex>()->cull(Frustum(glm::perspective(1.0f, 1.0f, 0.1f, 1e5f)),
                                                     visible, lookingDownZ(1000));
            return visible.size();
        };
        QCOMPARE(countSeen(1), 2500U);
        QCOMPARE(countSeen(2), 2500U);
        QCOMPARE(countSeen(10), 0U);
    }

    void theLevelFollowsTheSizeOnTheScreen() {
        const Stage stage(ballAt("near", -2) + "," + ballAt("far", -200) + "," + ballAt("huge", -200, 100));
        const auto levelOf = [&](const char* id, int height) {
            DrawList list;
            list.build(stage.world, std::array{stage[id]}, glm::mat4(1), lookingDownZ(height));
            return list.batches().front().key.level;
        };
        QCOMPARE(levelOf("near", 1000), 0);
        QCOMPARE(levelOf("huge", 1000), 0);
        QVERIFY(levelOf("far", 1000) >= 2);
        QCOMPARE(levelOf("far", 100'000), 0);
    }

    void whatIsSmallerThanAPixelIsSkippedButCanBePicked() {
        const Stage stage(ballAt("seen", -800) + "," + ballAt("speck", -900) + "," +
                          ballAt("moon", -5000, 10));
        std::vector<Entity> visible;
        stage.world.system<SpatialIndex>()->cull(Frustum(glm::perspective(1.0f, 1.0f, 0.1f, 1e5f)), visible,
                                                 lookingDownZ(1000));
        std::ranges::sort(visible);
        QVERIFY(visible == (std::vector{stage["seen"], stage["moon"]}));
        QCOMPARE(stage.world.system<SpatialIndex>()->raycast({}).size(), 3U);
    }

    void aCoarseLevelIsDrawnWhereTheMeshWouldBe() {
        Studio studio(
            {ballAt("ball", -8),
             "{'id': 'eye', 'policies': ['camera'], 'components': {'camera': {'background': [0, 0, 0]}}}"});
        DrawList list;
        list.build(studio.world(), std::array{studio.game["ball"]}, glm::mat4(1),
                   {glm::mat4(1), glm::perspective(glm::radians(60.0f), 1.0f, 0.1f, 100.0f), 100});
        QVERIFY(list.batches().front().key.level > 0);

        const QImage picture = studio.shoot();
        int covered = 0;
        for (int pixel = 0; pixel < 100 * 100; ++pixel) {
            covered += qGray(picture.pixel(pixel % 100, pixel / 100)) > 0 ? 1 : 0;
        }

        // A disc with a radius of 5.4 pixels has 92.
        QVERIFY2(covered > 76 && covered < 100, qPrintable(QString::number(covered)));
    }
};

} // namespace diorama

DIORAMA_SUITE(DetailTest)

#include "detail_test.moc"
