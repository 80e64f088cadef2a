#include "engine/spatial/transform.h"
#include "tests/support/brushwork.h"
#include "tests/support/suite.h"
#include <random>
#include <rapidcheck.h>

namespace diorama {
namespace {

struct RandomBrush {
    std::string text(std::size_t index, bool mayCut = true) const {
        const auto list = [](const glm::vec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); };

        return fmt::format(
            "{{'id': 'b{}', 'policies': ['brush'], 'components': {{'transform': {{'position': {}, "
            "'rotation': {}, 'scale': {}}}, 'brush': {{'shape': '{}', 'size': {}, 'wall': {}, 'sides': 10, "
            "'subtract': {}}}}}}},",
            index, list(place.position), list(place.rotation), list(place.scale), shape, list(size), wall,
            subtracts && mayCut);
    }

    Transform place;
    glm::vec3 size{1};
    std::string shape = "box";
    float wall = 0;
    bool subtracts = false;
};

/// Its faces lie on a grid of half metres, so that many are flush.
RandomBrush boxOnGrid(std::mt19937_64& random) {
    const auto steps = [&](unsigned most) { return static_cast<float>(random() % most) / 2; };
    RandomBrush box;
    box.size = glm::vec3{steps(6), steps(6), steps(6)} + 0.5f;
    box.place.position = glm::vec3{steps(5), steps(5), steps(5)} + box.size / 2.0f;
    box.wall = random() % 4 == 0 ? 0.5f : 0;
    box.subtracts = random() % 3 == 0;
    return box;
}

RandomBrush anyBrush(std::uint64_t seed) {
    const std::array shapes{"box", "ramp", "stairs", "cylinder", "arch", "outline"};
    std::mt19937_64 random(seed);
    RandomBrush brush = boxOnGrid(random);
    brush.shape = shapes.at(random() % shapes.size());
    brush.wall /= 2;

    // An arch that subtracts is filled, so it has not the shape that it has alone.
    brush.subtracts &= brush.shape != "arch";

    const auto turn = [&](unsigned step) { return static_cast<float>(random() % (360 / step) * step); };
    const std::array<glm::vec3, 4> turns{
        {{0, 0, 0}, {0, turn(90), 0}, {0, turn(15), 0}, {turn(1), turn(1), turn(1)}}};
    brush.place.rotation = turns.at(random() % turns.size());
    brush.place.scale.x = random() % 5 == 0 ? -1.5f : 1;
    return brush;
}

std::string textOfAll(const std::vector<RandomBrush>& brushes) {
    std::string text;
    for (std::size_t index = 0; index < brushes.size(); ++index) {
        text += brushes[index].text(index);
    }
    return text;
}

/// The last brush that holds a point decides whether it is solid.
template <class Holds>
bool isSolidAfter(const std::vector<RandomBrush>& brushes, const Holds& holds) {
    bool solid = false;
    for (std::size_t index = 0; index < brushes.size(); ++index) {
        solid = holds(index) ? !brushes[index].subtracts : solid;
    }
    return solid;
}

rc::Gen<std::vector<std::uint64_t>> brushSeeds() {
    return rc::gen::resize(10, rc::gen::container<std::vector<std::uint64_t>>(
                                   rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
}

} // namespace

class RandomBrushesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void boxesGiveAClosedSurfaceWithTheVolumeOfTheirCells() {
        QVERIFY(rc::check([] {
            std::vector<RandomBrush> boxes;
            for (const std::uint64_t seed : *brushSeeds()) {
                std::mt19937_64 random(seed);
                boxes.push_back(boxOnGrid(random));
            }

            int cells = 0;
            for (int cell = 0; cell < 1000; ++cell) {
                const glm::vec3 centre =
                    glm::vec3(glm::ivec3(cell, cell / 10, cell / 100) % 10) / 2.0f + 0.25f;
                cells += isSolidAfter(boxes,
                                      [&](std::size_t index) {
                                          const RandomBrush& box = boxes[index];
                                          const glm::vec3 depth =
                                              box.size / 2.0f - glm::abs(centre - box.place.position);
                                          const float least = std::min({depth.x, depth.y, depth.z});
                                          return least > 0 && (box.wall == 0 || least < box.wall);
                                      })
                             ? 1
                             : 0;
            }

            Stage stage(textOfAll(boxes));
            stage.world.step(0);
            for (Entity entity = stage.world.firstChild({}); entity; entity = stage.world.next(entity)) {
                RC_ASSERT(Shell(stage.world, entity).isClosed());
            }
            RC_ASSERT(std::abs(brushVolumeOf(stage.world) - cells / 8.0) < 1e-4);
        }));
    }

    void anyBrushesGiveAClosedSurfaceRoundTheRightPoints() {
        QVERIFY(rc::check([] {
            std::vector<RandomBrush> brushes;
            std::vector<Shell> alone;
            for (const std::uint64_t seed : *brushSeeds()) {
                Stage single(brushes.emplace_back(anyBrush(seed)).text(0, false));
                single.world.step(0);
                RC_ASSERT(alone.emplace_back(single.world, single["b0"]).volume() > 0);
            }
            RC_LOG() << textOfAll(brushes);

            Stage stage(textOfAll(brushes));
            stage.world.step(0);
            std::vector<Shell> shown;
            for (Entity entity = stage.world.firstChild({}); entity; entity = stage.world.next(entity)) {
                RC_ASSERT(shown.emplace_back(stage.world, entity).isClosed());
            }

            // A point may fall within the half millimetre in which faces are flush.
            std::mt19937 random(brushes.size());
            std::uniform_real_distribution within(0.5, 3.5);
            int wrong = 0;
            for (int sample = 0; sample < 100; ++sample) {
                const glm::dvec3 point{within(random), within(random), within(random)};
                double winding = 0;
                for (const Shell& shell : shown) {
                    winding += shell.windingAround(point);
                }
                const bool solid = isSolidAfter(
                    brushes, [&](std::size_t index) { return alone[index].windingAround(point) > 0.5; });
                wrong += std::abs(winding - (solid ? 1 : 0)) > 1e-3 ? 1 : 0;
            }
            RC_ASSERT(wrong <= 1);
        }));
    }

    void movingAndTogglingGivesWhatAFreshLoadDoes() {
        QVERIFY(rc::check([] {
            std::vector<RandomBrush> brushes;
            const std::vector<std::uint64_t> seeds = *brushSeeds();
            std::ranges::transform(seeds, std::back_inserter(brushes), anyBrush);
            Stage edited(textOfAll(brushes));
            RC_ASSERT(textOf(edited.diagnostics).empty());

            std::vector<RandomBrush> left;
            for (std::size_t index = 0; index < brushes.size(); ++index) {
                edited.world.step(0);
                const Entity entity = edited[fmt::format("b{}", index)];
                if (seeds[index] % 4 == 0) {
                    edited.world.setActive(entity, false);
                    continue;
                }
                left.emplace_back(brushes[index]).place = anyBrush(seeds[index] + 1).place;
                edited.world.modify<Transform>(entity, [&](Transform& own) { own = left.back().place; });
            }
            edited.world.step(0);

            Stage fresh(textOfAll(left));
            fresh.world.step(0);
            RC_ASSERT(std::abs(brushVolumeOf(edited.world) - brushVolumeOf(fresh.world)) < 1e-3);
        }));
    }
};

} // namespace diorama

DIORAMA_SUITE(RandomBrushesTest)
#include "random_brushes_test.moc"
