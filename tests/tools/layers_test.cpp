#include "tests/support/folder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

bool mayInclude(const std::string& file, const std::string& header) {
    const Folder folder;
    folder.write(file, "#include " + header + "\n");
    return runProgram(DIORAMA_SOURCE_DIR "/tools/check_layers.py", {file.c_str()}, folder.path()).status == 0;
}

} // namespace

class LayersTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void includesPointOneWay() {
        QVERIFY(mayInclude("engine/render/a.cpp", "\"engine/world/world.h\""));
        QVERIFY(!mayInclude("engine/world/a.cpp", "\"engine/render/view.h\""));
        QVERIFY(!mayInclude("engine/world/a.cpp", "\"../render/view.h\""));
        QVERIFY(!mayInclude("editor/panels/inspector/a.cpp", "\"editor/model/document/document.h\""));
    }

    void twoTypesOfOneNameAreRefusedUnlessOneIsLocal() {
        const Folder folder;
        folder.writeAll({{"a.h", "namespace n {\nstruct Plane {\n};\n} // namespace n\n"},
                         {"b.h", "namespace n {\nclass Plane final : public Shape {\n};\n} // namespace n\n"},
                         {"c.cpp", "namespace n {\nstruct Plane;\nnamespace {\nstruct Plane {\n};\n} // "
                                   "namespace\n} // namespace n\n"}});
        const QString check = DIORAMA_SOURCE_DIR "/tools/check_type_names.py";
        QCOMPARE(runProgram(check, {"a.h", "b.h"}, folder.path()).status, 1);
        QCOMPARE(runProgram(check, {"a.h", "c.cpp"}, folder.path()).status, 0);
    }

    void eachLibraryStaysInItsPlace() {
        QVERIFY(mayInclude("editor/panels/inspector/a.cpp", "<QLabel>"));
        QVERIFY(!mayInclude("app/cli/a.cpp", "<QString>"));
        QVERIFY(!mayInclude("engine/scene/a.cpp", "<nlohmann/json.hpp>"));
        QVERIFY(!mayInclude("engine/world/a.cpp", "<glad/gl.h>"));
    }
};

} // namespace diorama

DIORAMA_SUITE(LayersTest)
#include "layers_test.moc"
