#include "assets/asset_store.h"
#include "engine/render/components.h"
#include "engine/world/snapshot.h"
#include "engine/world/spawn.h"
#include "tests/support/many.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"
#include <rapidcheck.h>

namespace diorama {
namespace {

/// Ten entities b0, b1, ... with the same components.
std::string tenAlike(const std::string& components) {
    return manyEntities(10, [&](int number) {
        return fmt::format("{{'id': 'b{}', 'policies': ['render'], 'components': {{{}}}}}", number,
                           components);
    });
}

Schema schemaThatSharesNothing() {
    Schema schema = builtinSchema();
    for (const ComponentType& type : schema.components) {
        schema.components[type.id].copy = nullptr;
    }
    return schema;
}

void changeAsSeedSays(World& world, const std::vector<Value>& looks, std::uint16_t seed) {
    const std::string id = fmt::format("b{}", seed % 10);
    const Entity entity = world.find(id);
    const Value& look = looks[seed / 10 % looks.size()];
    const ComponentId material = world.schema().idOf<Material>();

    switch (seed / 100 % 7) {
    case 0:
        world.modify<Material>(entity,
                               [&](Material& own) { own.roughness = static_cast<float>(seed % 3) / 2; });
        break;
    case 1:
        world.modify<Mesh>(entity, [](Mesh& own) { own.source = "builtin:plane"; });
        break;
    case 2:
        world.configure(entity, material, look["material"]);
        break;
    case 3:
        world.setEnabled(entity, material, seed % 2 == 0);
        break;
    case 4:
        world.step(0.1);
        break;
    default:
        world.destroy(entity);
        spawnEntity(world, {.id = id, .policies = {"render"}, .components = look}, {}, {}, false);
    }
}

std::string looksIn(const World& world) {
    std::string text;
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        const Surface& surface = *world.get<Surface>(entity);
        text += fmt::format("{} {} {} {} {}\n", shortText(authoredFormOf(world, entity).values()),
                            surface.roughness.value_or(-1), surface.color.value_or(glm::vec4(-1)).r,
                            world.get<Bounds>(entity)->box.max.y,
                            world.get<LoadedModel>(entity)->model->parts.front().geometry->indices.size());
    }
    return text;
}

} // namespace

class SharingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void equalComponentsAreOneUntilOneIsWritten() {
        Stage stage(tenAlike("'material': {'roughness': 0.5}"));
        World& world = stage.world;
        QCOMPARE(world.get<Material>(stage["b8"]), world.get<Material>(stage["b9"]));
        QCOMPARE(world.get<Surface>(stage["b8"]), world.get<Surface>(stage["b9"]));
        QCOMPARE(world.get<Bounds>(stage["b8"]), world.get<Bounds>(stage["b9"]));

        world.modify<Material>(stage["b8"], [](Material& own) { own.roughness = 1; });
        QCOMPARE(world.get<Surface>(stage["b8"])->roughness, 1.0f);
        QCOMPARE(world.get<Material>(stage["b9"])->roughness, 0.5f);
        QCOMPARE(world.get<Surface>(stage["b9"])->roughness, 0.5f);
    }

    void aWorldThatSharesActsAsOneThatDoesNot() {
        const std::vector<Value> looks{json("{'material': {'roughness': 0.25}}"), Value(),
                                       json("{'mesh': {'source': 'builtin:sphere'}, 'material': {'color': "
                                            "[1, 0, 0], 'enabled': false}}")};
        QVERIFY(rc::check([&](const std::vector<std::uint16_t>& seeds) {
            Stage sharing(tenAlike(""));
            Stage plain(tenAlike(""), schemaThatSharesNothing());
            for (const std::uint16_t seed : seeds) {
                const auto spread = static_cast<std::uint16_t>(seed * 7919U);
                changeAsSeedSays(sharing.world, looks, spread);
                changeAsSeedSays(plain.world, looks, spread);
                RC_ASSERT(looksIn(sharing.world) == looksIn(plain.world));
            }
        }));
    }

    void aChangedFileReachesAllThatShareWhatCameOfIt() {
        const Playing game(tenAlike("'material': {'source': 'a.material.json'}"),
                           {{"a.material.json", jsonText("{'diorama': 1, 'roughness': 0.25}")}});
        game.folder.write("a.material.json", jsonText("{'diorama': 1, 'roughness': 0.125}"));
        game.world().assets().rescan();
        QVERIFY(QTest::qWaitFor([&] { return game.world().takeAssetChanges(); }, 30'000));

        const auto own = std::make_shared<const PbrMaterial>();
        for (int number = 0; number < 10; ++number) {
            QCOMPARE(game.world().get<Surface>(game[fmt::format("b{}", number)])->over(own)->roughness,
                     0.125f);
        }
    }

    void aReloadedFileIsKeptUntilItsUsersHaveTakenIt() {
        const Playing game(tenAlike("'material': {'source': 'a.material.json'}"),
                           {{"a.material.json", jsonText("{'diorama': 1}")}});
        World& world = game.world();
        world.assets().setWaits(false);
        world.assets().store()->reload({"a.material.json", world.services().loadJson});
        world.assets().store()->releaseUnused();

        QVERIFY(world.takeAssetChanges());
        QVERIFY(world.get<Surface>(game["b0"]) != nullptr);
    }

    void eachEntityWithASharedFaultHearsOfIt() {
        const Playing game(
            manyEntities(300,
                         [](int number) {
                             return fmt::format(
                                 "{{'id': 'b{}', 'policies': ['render'], 'components': {{'mesh': {{'source': "
                                 "'no.glb'}}, 'material': {{'rough': 1}}}}}}",
                                 number);
                         }),
            {});
        QCOMPARE(QString::fromStdString(game.problems()).count("unknown field"), 300);
        QCOMPARE(QString::fromStdString(game.problems()).count("no.glb"), 300);
    }
};

} // namespace diorama

DIORAMA_SUITE(SharingTest)

#include "sharing_test.moc"
