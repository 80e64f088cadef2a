#include "tests/support/arm.h"

#include "tests/support/gltf_builder.h"

#include <fmt/ranges.h>

namespace diorama {

std::string armGltf() {
    GltfBuilder builder;
    const int positions = builder.addFloats(
        "VEC3", {-0.2f, 0, 0, 0.2f, 0, 0, -0.2f, 1, 0, 0.2f, 1, 0, -0.2f, 2, 0, 0.2f, 2, 0});
    const int joints =
        builder.addBytes("VEC4", {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    const int weights = builder.addFloats(
        "VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
    const int offsets = builder.addFloats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    const int binds = builder.addFloats("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    const int badge = builder.addFloats("VEC3", {-0.1f, -0.2f, 0, 0.1f, -0.2f, 0, 0, 0, 0});
    const int times = builder.addFloats("SCALAR", {0, 1});

    const auto clip = [&](const char* name, int node, const char* path, const char* interpolation,
                          int values) {
        return fmt::format(
            "{{'name': '{}', 'samplers': [{{'input': {}, 'output': {}, 'interpolation': '{}'}}], 'channels': "
            "[{{'sampler': 0, 'target': {{'node': {}, 'path': '{}'}}}}]}}",
            name, times, values, interpolation, node, path);
    };
    const float half = glm::radians(85.0f);
    const int along = builder.addFloats("VEC3", {0, 0, 0, 2, 0, 0});
    const Names clips{clip("bend", 2, "rotation", "LINEAR",
                           builder.addFloats("VEC4", {0, 0, 0, 1, 0, 0, -std::sin(half), -std::cos(half)})),
                      clip("lean", 1, "translation", "LINEAR", along),
                      clip("snap", 1, "translation", "STEP", along),
                      clip("swoop", 1, "translation", "CUBICSPLINE",
                           builder.addFloats("VEC3", {9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 9, 9, 9})),
                      clip("", 4, "weights", "LINEAR", times)};

    return builder.text(fmt::format(
        R"('nodes': [{{'name': 'rig', 'children': [1, 4]}}, {{'name': 'shoulder', 'children': [2]}},
{{'name': 'elbow', 'translation': [0, 1, 0], 'children': [3]}}, {{'name': 'hand', 'translation': [0, 1, 0], 'mesh': 1}},
{{'name': 'strip', 'mesh': 0, 'skin': 0}}],
'skins': [{{'joints': [1, 2], 'inverseBindMatrices': {}}}], 'materials': [{{'doubleSided': true}}],
'meshes': [{{'primitives': [{{'mode': 5, 'material': 0, 'targets': [{{'POSITION': {}}}],
'attributes': {{'POSITION': {}, 'JOINTS_0': {}, 'WEIGHTS_0': {}}}}}]}},
{{'primitives': [{{'attributes': {{'POSITION': {}}}}}]}}], 'animations': [{}])",
        binds, offsets, positions, joints, weights, badge, fmt::join(clips, ", ")));
}

std::string armEntity(const std::string& animator, const std::string& policy, const std::string& components) {
    return fmt::format("{{'id': 'arm', 'name': 'arm', 'policies': [{}], 'components': {{'mesh': {{'source': "
                       "'arm.gltf'}}, 'animator': {{{}}}{}}}}}",
                       policy, animator, components.empty() ? "" : ", " + components);
}

} // namespace diorama
