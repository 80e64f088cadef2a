#include "assets/asset_cache.h"
#include "assets/primitives.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <glm/geometric.hpp>

namespace diorama {
namespace {

/// Why the square fails to load once a value in its glTF file is changed.
std::string refusalWith(const Path& path, const std::string& value) {
    const Folder folder;
    writeSquare(folder, "", withValueAt(squareGltf(), path, json(value)));

    const auto model = AssetCache(folder.path()).model("square.gltf");
    return model ? "(it loaded)" : model.error();
}

} // namespace

class ModelTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void builtinShapesAreOneUnitAcrossAndFaceOutwards() {
        QCOMPARE(builtinModelPaths().size(), 6U);

        for (const std::string& path : builtinModelPaths()) {
            const Model model = builtinModel(path).value();
            QCOMPARE(Near(model.bounds.centre()), Near(0, 0, 0));
            QCOMPARE(Near(model.bounds.size() * glm::vec3(1, 0, 1)), Near(1, 0, 1));

            const Geometry& shape = *model.parts.at(0).geometry;
            for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
                const auto corner = [&](std::size_t n) { return shape.vertices.at(shape.indices[i + n]); };
                const glm::vec3 facing = glm::cross(corner(1).position - corner(0).position,
                                                    corner(2).position - corner(0).position);
                QVERIFY2(glm::dot(facing, corner(0).normal) > -1e-6f, path.c_str());
            }
        }
    }

    void loadsATexturedModelWithItsNodeTransforms() {
        const Folder folder;
        writeSquare(
            folder, "art/",
            squareGltf().with(
                "nodes",
                json("[{'children': [1], 'translation': [0, 3, 0]}, {'mesh': 0, 'scale': [4, 2, 1]}]")));

        const auto model = AssetCache(folder.path()).model("art/square.gltf").value();
        QCOMPARE(Near(model->bounds.min), Near(-2, 2, 0));
        QCOMPARE(Near(model->bounds.max), Near(2, 4, 0));
        QCOMPARE(model->parts.at(0).finish.colorMap.image->width, 2);
        QCOMPARE(model->companions.size(), 2U);
    }

    void trustsNoIndexOfADamagedModel() {
        VERIFY_CONTAINS(refusalWith({"nodes", "0", "mesh"}, "7"), "mesh 7");
        VERIFY_CONTAINS(refusalWith({"nodes", "0", "children"}, "[0]"), "node 0");
        VERIFY_CONTAINS(refusalWith({"accessors", "0", "count"}, "4000"), "runs past the end");
        VERIFY_CONTAINS(refusalWith({"textures", "0", "source"}, "3"), "the image of texture 0");
        VERIFY_CONTAINS(refusalWith({"buffers", "0", "uri"}, "'gone.bin'"), "gone.bin");
        VERIFY_CONTAINS(refusalWith({"extensionsRequired"}, "['ACME_magic']"), "ACME_magic");
    }

    void loadsEachAssetOnceAndFreesItWhenUnused() {
        const Folder folder;
        writeSquare(folder);
        AssetCache assets(folder.path());

        auto model = assets.model("square.gltf").value();
        const std::weak_ptr watcher = model;
        assets.releaseUnused();
        QCOMPARE(assets.model("square.gltf").value(), model);

        model.reset();
        assets.releaseUnused();
        QVERIFY(watcher.expired());
    }

    void aPathCannotLeaveTheProject() {
        const Folder folder;
        const fs::path outside = writeSquare(folder);
        AssetCache assets(folder / "project");

        VERIFY_CONTAINS(assets.model("../square.gltf").error(), "project");
        VERIFY_CONTAINS(assets.model(outside.string()).error(), "project");
    }
};

} // namespace diorama

DIORAMA_SUITE(ModelTest)
#include "model_test.moc"
