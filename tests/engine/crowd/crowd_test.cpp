#include "engine/crowd/crowd.h"
#include "engine/spatial/transform.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

struct Square : Stage {
    Square(int count, const std::function<glm::vec2(int)>& placeOf, const std::string& agent)
        : Stage(agents(count, placeOf, agent)) {}

    static std::string agents(int count, const std::function<glm::vec2(int)>& placeOf,
                              const std::string& agent) {
        std::string text = "{'id': 'spot', 'policies': ['spatial']}";
        for (int i = 0; i < count; ++i) {
            text += fmt::format(", {{'policies': ['crowd'], 'components': {{'transform': {{'position': [{}, "
                                "0, {}]}}, 'agent': {{{}}}}}}}",
                                placeOf(i).x, placeOf(i).y, agent);
        }
        return text;
    }

    std::vector<glm::vec3> places() const {
        std::vector<glm::vec3> all;
        for (Entity entity = world.next((*this)["spot"]); entity; entity = world.next(entity)) {
            all.push_back(world.get<Transform>(entity)->position);
        }
        return all;
    }

    void run(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            world.step(1.0 / 30);
        }
    }

    /// As a part of the usual radius.
    float worstOverlap() const {
        const std::vector<glm::vec3> all = places();
        float nearest = all.empty() ? 0 : 1;
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                nearest = std::min(nearest, glm::distance(all[i], all[j]));
            }
        }
        return (1 - nearest) / 0.5f;
    }
};

constexpr const char* kToTheSpot = "'target': {'entity': 'spot'}, 'speed': 5";

glm::vec2 inRows(int number, float gap) {
    return (glm::vec2(glm::ivec2(number % 71, number / 71)) - 35.0f) * gap;
}

} // namespace

class CrowdTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fiveThousandSentToOneSpotSettleWithoutOverlapping() {
        Square square(
            5000, [](int number) { return inRows(number, 1.7f); }, kToTheSpot);
        square.run(1200);
        const std::vector<glm::vec3> before = square.places();
        square.run(1);
        const std::vector<glm::vec3> after = square.places();

        float furthest = 0;
        float travelled = 0;
        for (std::size_t i = 0; i < after.size(); ++i) {
            furthest = std::max(furthest, glm::length(after[i]));
            travelled += glm::distance(before[i], after[i]);
        }

        QVERIFY(square.worstOverlap() < 0.2f);
        QVERIFY(furthest < 55 && travelled < 5000 * 0.002f);
    }

    void aHeapSpreadsOut() {
        for (const float gap : {0.0f, 0.15f}) {
            Square square(
                5000, [gap](int number) { return inRows(number, gap); }, kToTheSpot);
            square.run(600);

            QVERIFY(square.worstOverlap() < 0.2f);
        }
    }

    void agentsThatScriptsMovePassEachOtherHeadOn() {
        Square square(
            2, [](int number) { return glm::vec2(number == 0 ? -3 : 3, 0); }, "");
        const Entity first = square.world.next(square["spot"]);
        for (int frame = 0; frame < 90; ++frame) {
            square.world.modify<Transform>(first, [](Transform& transform) { transform.position.x += 0.1f; });
            square.world.modify<Transform>(square.world.next(first),
                                           [](Transform& transform) { transform.position.x -= 0.1f; });
            square.run(1);
            QVERIFY(square.worstOverlap() < 0.2f);
        }
        QVERIFY(square.places()[0].x > 3 && square.places()[1].x < -3);
    }

    void agentsOnAnotherFloorOrSwitchedOffAreLeftAlone() {
        Stage stage("{'id': 'a', 'policies': ['crowd']}, {'policies': ['crowd'], 'components': {'transform': "
                    "{'position': [0, 3, 0]}}}, {'active': false, 'policies': ['crowd']}");
        stage.world.step(0.1);
        QCOMPARE(Near(stage.world.get<Transform>(stage["a"])->position), Near(0, 0, 0));
    }

    void theWorkIsLinearInTheAgents() {
        const auto comparisonsEach = [](int count) {
            std::vector<Disc> discs(count);
            for (int i = 0; i < count; ++i) {
                discs[i] = {inRows(i, 1), {}, i == 0 ? 9 : 0.5f, 0, 1};
            }

            DiscSeparator separation;
            separation.run(discs);
            return static_cast<double>(separation.comparisons()) / count;
        };
        QVERIFY(comparisonsEach(100'000) < comparisonsEach(2000) * 1.5);
    }

    void longStepsFromScriptsDoNotPileUp() {
        Square square(
            400, [](int number) { return inRows(number, 1.5f); }, "");
        for (int frame = 0; frame < 200; ++frame) {
            for (Entity entity = square.world.next(square["spot"]); entity;
                 entity = square.world.next(entity)) {
                square.world.modify<Transform>(entity, [](Transform& transform) {
                    transform.position -= glm::normalize(transform.position) * 2.5f;
                });
            }
            square.run(1);
        }
        QVERIFY(square.worstOverlap() < 0.2f);
    }
};

} // namespace diorama

DIORAMA_SUITE(CrowdTest)

#include "crowd_test.moc"
