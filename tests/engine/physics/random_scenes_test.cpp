#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

#include <set>

namespace diorama {
namespace {

/// The room reaches this far from the origin along each axis.
constexpr float kRoom = 6;

/// A box or a ball of a body, for working out its energy without the engine's help.
struct Lump {
    std::string id;
    glm::vec3 size;
    bool isBall = false;

    float volume() const { return size.x * size.y * size.z * (isBall ? glm::pi<float>() / 6 : 1); }
};

struct Loose {
    std::string id;
    float mass;
    std::vector<Lump> lumps;
};

std::string textOf(const glm::vec3& vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

/// A closed room with walls of no thickness, full of things that are thrown about.
class RandomRoom {
public:
    /// A lively one has platforms and characters, which add energy, and shapes whose energy is not worked
    /// out.
    RandomRoom(unsigned seed, bool isLively) : random_(seed) {
        addWalls();
        for (int cell = 0; cell < 18; ++cell) {
            addBody(fmt::format("body{}", cell), glm::vec3(cell % 3 - 1, cell / 9, cell / 3 % 3 - 1) * 3.5f,
                    isLively);
        }
        for (int i = 0; i < 3; ++i) {
            text += thing(fmt::format("gate{}", i), "collider",
                          fmt::format("'position': {}, 'rotation': {}, 'scale': [6, 0.01, 6]",
                                      textOf(vector(4)), textOf(vector(180))),
                          "'collider': {'trigger': true}");
        }
        if (isLively) {
            text += thing("lift", "collider", "'position': [0, -2.5, 0], 'scale': [4, 0.02, 4]", kScripted);
            text += thing("rider", "character", "'position': [0, -1.8, 0]",
                          "'collider': {'shape': 'capsule', 'size': [0.5, 1.2, 0.5]}");
            text += thing("runner", "character", "'position': [4, -5, 4]",
                          "'collider': {'shape': 'capsule', 'center': [0.1, 0, 0.05]}");
        }
    }

    float between(float least, float most) {
        return least + (most - least) * static_cast<float>(random_() % 10'000) / 10'000;
    }
    glm::vec3 vector(float most) {
        return {between(-most, most), between(-most, most), between(-most, most)};
    }

    std::string text;
    std::vector<Loose> bodies;

private:
    bool chance(unsigned oneIn) { return random_() % oneIn == 0; }

    void addWalls() {
        const std::array turns{"[0, 0, 90]", "[0, 0, 0]", "[90, 0, 0]"};
        for (int wall = 0; wall < 6; ++wall) {
            glm::vec3 place(0);
            place[wall / 2] = wall % 2 == 0 ? -kRoom : kRoom;
            const bool isGrid = chance(2);
            text += thing(fmt::format("wall{}", wall), "collider",
                          fmt::format("'position': {}, 'rotation': {}, 'scale': {}", textOf(place),
                                      turns.at(wall / 2), isGrid ? "[-1, 1, 1]" : "[14, 1, 14]"),
                          fmt::format("'mesh': {{'source': '{}'}}, 'collider': {{'shape': '{}'}}",
                                      isGrid ? "grid.gltf" : "builtin:plane",
                                      isGrid || chance(2) ? "mesh" : "box"));
        }
    }

    Lump lump(const std::string& id) {
        if (chance(4)) {
            return {id, glm::vec3(between(0.02f, 0.6f)), true};
        }
        const float width = between(0.03f, 0.8f);
        return {id,
                {width, chance(2) ? between(0.004f, 0.04f) : between(0.1f, 0.5f), width * between(0.2f, 1)}};
    }

    std::string shapeOf(const Lump& lump, bool isLively) {
        if (isLively && chance(3)) {
            return chance(3) ? "'collider': {'shape': 'capsule'}"
                             : "'mesh': {'source': 'builtin:cylinder'}, 'collider': {'shape': 'hull'}";
        }
        return fmt::format("'collider': {{'shape': '{}'}}",
                           lump.isBall ? "sphere" : (chance(3) ? "hull" : "box"));
    }

    void addBody(const std::string& id, const glm::vec3& place, bool isLively) {
        const float scale = between(0.7f, 1.3f);
        const glm::vec3 mirror(chance(3) ? -1 : 1, chance(5) ? -1 : 1, 1);
        text += group(id + "parent", "spatial",
                      fmt::format("'position': {}, 'rotation': {}, 'scale': {}", textOf(place),
                                  textOf(vector(180)), textOf(mirror * scale)));

        Loose& body = bodies.emplace_back(Loose{id, between(0.2f, 20)});
        const float friction = between(0, 1);
        text += group(id, "rigidbody", "'rotation': " + textOf(vector(180)),
                      fmt::format("'rigidbody': {{'mass': {}, 'friction': {}, 'bounce': {}}}", body.mass,
                                  friction, std::clamp(between(-0.7f, 1.3f), 0.0f, 1.0f)),
                      id + "parent");

        for (int count = chance(3) ? 3 : 1; count > 0; --count) {
            Lump part = lump(fmt::format("{}part{}", id, count));
            const glm::vec3 offset = vector(0.3f);
            const glm::vec3 rotation = vector(180);
            text += thing(part.id, "collider",
                          fmt::format("'position': {}, 'rotation': {}, 'scale': {}", textOf(offset),
                                      textOf(rotation), textOf(part.size)),
                          shapeOf(part, isLively), id);
            part.size *= scale;
            body.lumps.push_back(part);
        }
    }

    std::mt19937 random_;
};

double energyOf(const Yard& yard, const Loose& body) {
    float volume = 0;
    glm::vec3 centre(0);
    for (const Lump& lump : body.lumps) {
        volume += lump.volume();
        centre += yard.placeOf(lump.id) * lump.volume();
    }
    centre /= volume;

    const glm::vec3 velocity = yard.velocityOf(body.id);
    const glm::vec3 spin = glm::radians(yard.spinOf(body.id));
    double energy = 9.81 * (centre.y + kRoom) + glm::dot(velocity, velocity) / 2;
    for (const Lump& lump : body.lumps) {
        const glm::vec3 orbit = glm::cross(spin, yard.placeOf(lump.id) - centre);
        const glm::vec3 own = spin * glm::mat3(poseOf(worldMatrixOf(yard.world(), yard[lump.id])));
        const glm::vec3 squares = lump.size * lump.size;
        const glm::vec3 inertia =
            lump.isBall ? squares / 10.0f : (squares.x + squares.y + squares.z - squares) / 12.0f;
        energy += (glm::dot(orbit, orbit) + glm::dot(own * inertia, own)) / 2 * lump.volume() / volume;
    }
    return energy * body.mass;
}

/// Checks the order of contact callbacks, and calls `onStep` before each physics step.
class Witness final : public EventObserver {
public:
    void onEvent(Entity entity, const EventType& event, std::span<const Datum> arguments) override {
        if (event.name == "onPhysicsUpdate") {
            onStep();
        } else if (event.name.starts_with("onCollision") || event.name.starts_with("onTrigger")) {
            const std::tuple key(entity, std::get<Entity>(arguments.front()),
                                 event.name.starts_with("onTrigger"));
            const bool isInOrder =
                event.name.ends_with("Enter")
                    ? open.insert(key).second
                    : (event.name.ends_with("Exit") ? open.erase(key) == 1 : open.contains(key));
            disorders += isInOrder ? 0 : 1;
            ++heard;
        }
    }

    std::function<void()> onStep;
    std::set<std::tuple<Entity, Entity, bool>> open;
    int heard = 0;
    int disorders = 0;
};

struct RoomResult {
    std::string fault;

    /// Where the bodies were before the hundredth step.
    std::vector<glm::vec3> places;
};

RoomResult playRoom(unsigned seed, bool isLively, double rate) {
    RandomRoom room(seed, isLively);
    Witness witness;
    Yard yard(room.text,
              scriptWith("onUpdate",
                         "self.entity:translate(math.cos(world.time * 2) * 3 * dt, math.sin(world.time "
                         "* 5) * 3 * dt, 0) self.entity:rotate(0, 60 * dt, 0)"),
              "", {{"grid.gltf", gridGltf(14, 1)}});
    yard.world().observeEvents(witness);

    Names inside = isLively ? Names{"rider", "runner"} : Names();
    for (const Loose& body : room.bodies) {
        const float speed = std::pow(10.0f, room.between(0, seed % 2 == 0 ? 2.0f : 0.5f));
        yard.call("entity:setVelocity", body.id, room.vector(speed));
        yard.call("entity:setAngularVelocity", body.id, room.vector(900));
        std::ranges::transform(body.lumps, std::back_inserter(inside), &Lump::id);
    }

    RoomResult outcome;
    int steps = 0;
    double least = std::numeric_limits<double>::max();
    const auto fail = [&](const std::string& fault) {
        if (outcome.fault.empty()) {
            outcome.fault = fmt::format("seed {}, {} frames a second, step {}: {}", seed, rate, steps, fault);
        }
    };

    witness.onStep = [&] {
        ++steps;
        for (const std::string& id : inside) {
            if (const glm::vec3 place = yard.placeOf(id);
                !glm::all(glm::lessThan(glm::abs(place), glm::vec3(kRoom)))) {
                fail(fmt::format("{} has left, to {}", id, textOf(place)));
            } else if (steps == 100) {
                outcome.places.push_back(place);
            }
        }

        if (isLively && steps % 30 == 1) {
            yard.call("entity:walk", "runner", room.vector(15));
            yard.call("entity:jump", "runner", double{room.between(-5, 12)});
        } else if (!isLively) {
            // Getting out of an overlap may lift a body by a few millimetres.
            double energy = 0;
            double allowance = 0;
            for (const Loose& body : room.bodies) {
                energy += energyOf(yard, body);
                allowance += body.mass * 9.81 * 0.002;
            }
            if (energy > least * 1.001 + allowance) {
                fail(fmt::format("the energy has grown from {} to {}", least, energy));
            }
            least = std::min(least, energy);
        }
    };
    yard.play(4, rate);

    for (const std::string& id : inside) {
        yard.world().destroy(yard[id]);
    }
    yard.world().setActive(yard["lift"], false);
    if (!witness.open.empty() || witness.disorders > 0 || witness.heard < 100) {
        fail(fmt::format("of {} callbacks, {} are out of order and {} lack their Exit", witness.heard,
                         witness.disorders, witness.open.size()));
    }
    if (!yard.problems().empty()) {
        fail(yard.problems());
    }
    return outcome;
}

/// DIORAMA_SEEDS asks for a longer search.
unsigned seedCount() {
    return qEnvironmentVariableIsSet("DIORAMA_SEEDS") ? qEnvironmentVariableIntValue("DIORAMA_SEEDS") : 6;
}

} // namespace

class RandomScenesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thrownBodiesStayInLoseEnergyAndAgreeAtEveryFrameRate() {
        for (unsigned seed = 0; seed < seedCount(); ++seed) {
            const std::vector<glm::vec3> usual = playRoom(seed, false, 60).places;
            for (const double rate : kFrameRates) {
                const RoomResult outcome = playRoom(seed, false, rate);
                QCOMPARE(outcome.fault, "");
                QCOMPARE(outcome.places.size(), usual.size());
                for (std::size_t i = 0; i < usual.size(); ++i) {
                    VERIFY_NEAR(outcome.places[i], usual[i], 1e-4f);
                }
            }
        }
    }

    void platformsAndCharactersPushNothingThroughAWall() {
        for (unsigned seed = 0; seed < seedCount(); ++seed) {
            for (const double rate : kFrameRates) {
                QCOMPARE(playRoom(seed, true, rate).fault, "");
            }
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(RandomScenesTest)

#include "random_scenes_test.moc"
