#include "engine/render/components.h"
#include "tests/support/folder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <utility>

namespace diorama {
namespace {

/// Hears of each derived component that comes or goes.
struct Watcher final : ComponentObserver {
    Watcher(std::string component, Names& into) : name(std::move(component)), lines(into) {}

    void onAdded(Entity /*entity*/) override { lines.push_back("+" + name); }
    void onRemoved(Entity /*entity*/) override { lines.push_back("-" + name); }

    std::string name;
    Names& lines;
};

/// One entity with the policy `render`, whose derived components are watched.
struct Watched {
    Watched() {
        for (const char* name : {"model", "bounds", "surface"}) {
            stage.world.observe(stage.schema.components.find(name)->id, watchers.emplace_back(name, lines));
        }
        stage.world.compose(entity, {"render"}, {});
    }

    Names configure(const char* component, const std::string& fields) {
        lines.clear();
        stage.world.configure(entity, stage.schema.components.find(component)->id, json(fields));
        return lines;
    }

    Names states() const {
        Names found;
        for (const InitTransform* transform : stage.world.recipe(entity).transforms) {
            found.push_back(transform->name + " " + nameOf(stage.world.stateOf(entity, *transform)));
        }
        return found;
    }

    Folder folder;
    Names lines;
    std::deque<Watcher> watchers;
    Stage stage{"", builtinSchema(), folder.path()};
    Entity entity = stage.world.create({});
};

} // namespace

class InitTransformTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aChangedFieldRerunsOnlyWhatIsDownstream() {
        Watched watched;

        QCOMPARE(watched.configure("mesh", "{'source': 'builtin:plane'}"),
                 (Names{"-bounds", "-model", "+model", "+bounds"}));
        QCOMPARE(Near(watched.stage.world.get<Bounds>(watched.entity)->box.size()), Near(1, 0, 1));
        QCOMPARE(watched.configure("material", "{'roughness': 1}"), (Names{"-surface", "+surface"}));
        QCOMPARE(watched.configure("material", "{'roughness': 1, 'enabled': false}"), Names());
        QCOMPARE(watched.configure("transform", "{'position': [1, 2, 3]}"), Names());
    }

    void derivedDataIsReleasedInReverseOrder() {
        Watched watched;
        QCOMPARE(std::exchange(watched.lines, {}), (Names{"+model", "+bounds", "+surface"}));

        watched.stage.world.destroy(watched.entity);
        QCOMPARE(watched.lines, (Names{"-surface", "-bounds", "-model"}));
    }

    void aFailureLeavesWhatIsDownstreamPendingUntilTheFileArrives() {
        Watched watched;
        watched.configure("mesh", "{'source': 'square.gltf'}");
        QCOMPARE(watched.states(),
                 (Names{"load_model failed", "measure_bounds pending", "load_surface ready"}));

        writeSquare(watched.folder);
        watched.stage.assets.rescan();
        QVERIFY(watched.stage.world.retryFailures());
        QCOMPARE(watched.states(), (Names{"load_model ready", "measure_bounds ready", "load_surface ready"}));
        QCOMPARE(textOf(watched.stage.world.initFailures()), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(InitTransformTest)
#include "init_transform_test.moc"
