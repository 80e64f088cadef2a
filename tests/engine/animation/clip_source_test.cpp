#include "engine/animation/animation.h"
#include "tests/support/arm.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

std::string nodesOnly(const std::string& nodes) {
    return jsonText("{'asset': {'version': '2.0'}, " + nodes + "}");
}

/// The arm's joints in centimetres, below a node that makes up for that and is turned. It has no clips.
std::string centimetreArm(float forearm = 100) {
    return nodesOnly(fmt::format(
        "'nodes': [{{'name': 'Armature', 'scale': [0.01, 0.01, 0.01], 'rotation': [0.7071068, 0, 0, "
        "0.7071068], 'children': [1]}}, "
        "{{'name': 'rig1:shoulder', 'rotation': [-0.7071068, 0, 0, 0.7071068], 'children': [2]}}, "
        "{{'name': 'rig1:elbow', 'translation': [0, 100, 0], 'children': [3]}}, {{'name': 'rig1:hand', "
        "'translation': [0, {}, 0]}}]",
        forearm));
}

struct Borrower : Playing {
    explicit Borrower(const std::string& components, const std::string& script = "return {}",
                      const std::string& model = centimetreArm())
        : Playing("{'id': 'hero', 'policies': ['animation', 'script'], 'components': {'mesh': {'source': "
                  "'hero.gltf'}, "
                  "'script': [{'source': 'a.lua'}], " +
                      components +
                      "}}, {'id': 'sword', 'parent': 'hero', 'policies': ['attachment'], "
                      "'components': {'attachment': {'joint': 'rig1:hand'}}}",
                  {{"hero.gltf", model}, {"arm.gltf", armGltf()}, {"a.lua", script}}) {}

    glm::mat4 sword() const { return worldMatrixOf(world(), (*this)["sword"]); }
};

} // namespace

class ClipSourceTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void clipsFitARigWithAnotherUnitAndRoot() {
        Borrower leaning("'animator': {'source': 'arm.gltf', 'clip': 'lean', 'time': 0.5, 'speed': 0}");
        leaning.run();
        QCOMPARE(Near(leaning.sword()[3]), Near(1, 2, 0));

        Borrower bending("'layer': [{'source': 'arm.gltf', 'time': 0.52941176, 'speed': 0}]", "return {}",
                         centimetreArm(50));
        bending.run();
        QCOMPARE(Near(bending.sword()[3]), Near(-0.5, 1, 0));
    }

    void whatIsAttachedKeepsItsOwnSize() {
        Borrower game("'transform': {'scale': [3, 3, 3]}");
        game.run();
        QCOMPARE(Near(game.sword()[0]), Near(3, 0, 0));
        QCOMPARE(Near(game.sword()[3]), Near(0, 6, 0));
    }

    void aScriptFadesToTheClipOfAnotherFile() {
        Borrower game("'animator': {}",
                      scriptWith("onUpdate", "self.entity:crossFade('lean', 0.2, 'arm.gltf') "
                                             "if world.frame == 2 then print(self.entity.animator.source, "
                                             "self.entity:clipLength('bend')) end"));
        QCOMPARE(game.run(5), Names{"arm.gltf\t1"});
        QCOMPARE(Near(game.sword()[3]), Near(1, 2, 0));
    }

    void aWrongSourceSaysWhy() {
        VERIFY_CONTAINS(Borrower("'animator': {'source': 'hero.gltf'}").problems(),
                        "animator.source: 'hero.gltf' has no clips");
        VERIFY_CONTAINS(Borrower("'animator': {'source': 'arm.gltf', 'clip': 'bent'}").problems(), "'bend'");
        VERIFY_CONTAINS(Borrower("'animator': {'source': 'arm.gltf'}", "return {}",
                                 nodesOnly("'nodes': [{'name': 'tail'}]"))
                            .problems(),
                        "no joint of 'arm.gltf' has the name");
    }
};

} // namespace diorama

DIORAMA_SUITE(ClipSourceTest)
#include "clip_source_test.moc"
