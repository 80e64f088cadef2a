#include "assets/asset_cache.h"
#include "assets/gltf/gltf_loader.h"
#include "assets/primitives.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include "assets/asset_store.h"
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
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

Result<Model> loadText(const std::string& bytes) {
    const Folder folder;
    return loadGltf(folder.write("a.glb", bytes), folder.path());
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
        QCOMPARE(model->parts.at(0).material->maps[kColorMap].image->width, 2);
    }

    void trustsNoIndexOfADamagedModel() {
        VERIFY_CONTAINS(refusalWith({"nodes", "0", "mesh"}, "7"), "mesh 7");
        VERIFY_CONTAINS(refusalWith({"nodes", "0", "children"}, "[0]"), "node 0");
        VERIFY_CONTAINS(refusalWith({"accessors", "0", "count"}, "4000"), "runs past the end");
        VERIFY_CONTAINS(refusalWith({"textures", "0", "sampler"}, "3"), "sampler 3");
        VERIFY_CONTAINS(refusalWith({"buffers", "0", "uri"}, "'gone.bin'"), "gone.bin");
        VERIFY_CONTAINS(refusalWith({"extensionsRequired"}, "['ACME_magic']"), "ACME_magic");
    }

    void loadsEachAssetOnceAndFreesItWhenUnused() {
        const Folder folder;
        writeSquare(folder);
        AssetCache assets(folder.path());

        auto model = assets.model("square.gltf").value();
        const std::weak_ptr watcher = model;
        assets.store()->releaseUnused();
        QCOMPARE(assets.model("square.gltf").value(), model);

        model.reset();
        assets.store()->releaseUnused();
        QVERIFY(watcher.expired());
    }

    void aPathCannotLeaveTheProject() {
        const Folder folder;
        const fs::path outside = writeSquare(folder);
        AssetCache assets(folder / "project");

        VERIFY_CONTAINS(assets.model("../square.gltf").error(), "project");
        VERIFY_CONTAINS(assets.model(outside.string()).error(), "project");
    }

    void readsSparseAndQuantizedDataAndInstances() {
        GltfBuilder builder;
        const int places = builder.addView(std::string{2});
        const int values = builder.addView(std::string{0, 0, 9});
        const int dense = builder.addView(std::string{0, 0, 0, 4, 0, 0, 0, 4, 0});
        builder.addAccessor(json(fmt::format(
            "{{'bufferView': {}, 'componentType': 5121, 'count': 3, 'type': 'VEC3', 'sparse': {{'count': 1, "
            "'indices': {{'bufferView': {}, 'componentType': 5121}}, 'values': {{'bufferView': {}}}}}}}",
            dense, places, values)));
        builder.addFloats("VEC3", {0, 0, 0, 0, 10, 0});

        const Model model =
            loadText(builder.glb("'extensionsRequired': ['KHR_mesh_quantization'], 'meshes': [{'primitives': "
                                 "[{'attributes': {'POSITION': 0}}]}], 'nodes': [{'mesh': 0, 'extensions': "
                                 "{'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 1}}}}]"))
                .value();
        QCOMPARE(Near(model.bounds.max), Near(4, 10, 9));
        QCOMPARE(model.parts.at(1).geometry, model.parts.at(0).geometry);
    }

    void everyPrimitiveModeBecomesAList() {
        const std::vector<std::vector<std::uint32_t>> lists{
            {0, 1, 2, 3}, {0, 1, 2, 3},       {0, 1, 1, 2, 2, 3, 3, 0}, {0, 1, 1, 2, 2, 3},
            {0, 1, 2},    {0, 1, 2, 1, 3, 2}, {0, 1, 2, 0, 2, 3}};
        GltfBuilder builder;
        builder.addFloats("VEC3", std::vector<float>(12));

        for (std::size_t mode = 0; mode < lists.size(); ++mode) {
            const Model model =
                loadText(builder.text(fmt::format("'nodes': [{{'mesh': 0}}], 'meshes': [{{'primitives': "
                                                  "[{{'mode': {}, 'attributes': {{'POSITION': 0}}}}]}}]",
                                                  mode)))
                    .value();
            QVERIFY(model.parts.at(0).geometry->indices == lists[mode]);
        }
    }

    void decodesDracoAndTrustsNoneOfItsIndices() {
        draco::TriangleSoupMeshBuilder soup;
        soup.Start(1);
        const std::array<float, 9> corners{0, 0, 0, 2, 0, 0, 0, 3, 0};
        soup.SetAttributeValuesForFace(
            soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32), draco::FaceIndex(0),
            corners.data(), &corners[3], &corners[6]);
        draco::EncoderBuffer encoded;
        QVERIFY(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());

        GltfBuilder builder;
        builder.addView({encoded.data(), encoded.size()});
        builder.addView("not Draco");
        builder.addAccessor(json("{'componentType': 5126, 'count': 3, 'type': 'VEC3'}"));
        builder.addAccessor(json("{'componentType': 5123, 'count': 3, 'type': 'SCALAR'}"));
        const auto load = [&](int view, int attribute) {
            return loadText(builder.glb(
                fmt::format("'nodes': [{{'mesh': 0}}], 'meshes': [{{'primitives': [{{'attributes': "
                            "{{'POSITION': 0}}, 'indices': 1, 'extensions': {{'KHR_draco_mesh_compression': "
                            "{{'bufferView': {}, 'attributes': {{'POSITION': {}}}}}}}}}]}}]",
                            view, attribute)));
        };

        QCOMPARE(Near(load(0, 0).value().bounds.max), Near(2, 3, 0));
        VERIFY_CONTAINS(load(900, 0).error(), "buffer view 900");
        VERIFY_CONTAINS(load(1, 0).error(), "cannot be decoded");
        VERIFY_CONTAINS(load(0, 5).error(), "lacks its POSITION");
    }

    void refusesWhatWouldOverflowTheStackOrNeverEnd() {
        VERIFY_CONTAINS(loadText("{\"extras\": " + std::string(200'000, '[')).error(), "nests deeper");
        VERIFY_CONTAINS(
            decodeSky("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16 +X 32\n" + std::string{2, 2, 0, 32, 1})
                .error(),
            "damaged");
        VERIFY_CONTAINS(decodeSky("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16 +X 32\nshort").error(),
                        "ends early");
    }

    void loadsInTheBackgroundAndAgainWhenACompanionChanges() {
        const Folder folder;
        writeSquare(folder);
        AssetCache assets(folder.path());
        assets.setWaits(false);
        const auto arrives = [&] {
            return QTest::qWaitFor([&] { return assets.takeChanges() == Names{"square.gltf"}; }, 30'000);
        };

        QVERIFY(!assets.model("square.gltf") && assets.misses() == 1 && assets.loadingCount() == 1);
        QVERIFY(arrives());
        const auto first = assets.model("square.gltf").value();
        QCOMPARE(AssetCache(assets.store()).model("square.gltf").value(), first);

        folder.write("colors.png", pngOf({1, 2, 3}));
        assets.rescan();
        QCOMPARE(assets.model("square.gltf").value(), first);
        QVERIFY(arrives());
        QCOMPARE(assets.model("square.gltf").value()->parts.at(0).material->maps[kColorMap].image->width, 3);
    }
};

} // namespace diorama

DIORAMA_SUITE(ModelTest)
#include "model_test.moc"
