#pragma once

#include "editor/panels/assets/asset_panel.h"
#include "engine/render/meshes.h"
#include "tests/editor/driver.h"
#include "tests/support/gltf_builder.h"

#include <QDropEvent>
#include <QListView>
#include <QMimeData>

namespace diorama {

inline constexpr const char* kTable =
    "{'id': 'table', 'policies': ['render'], 'components': {'transform': {'scale': [6, 2, 6]}}}";
inline constexpr const char* kPoster =
    "{'id': 'poster', 'policies': ['render'], 'components': {'mesh': {'source': 'card.glb'}}}";

/// An upright, unlit square on a node that is so wide.
inline std::string cardModel(int width = 1, const std::string& texture = {}) {
    GltfBuilder builder;
    const std::string square = builder.addSquare();
    const std::string paint =
        texture.empty() ? "'baseColorFactor': [0, 1, 0, 1]" : "'baseColorTexture': {'index': 0}";
    const std::string maps =
        texture.empty() ? "" : ", 'textures': [{'source': 0}], 'images': [{'uri': '" + texture + "'}]";

    return builder.glb(
        fmt::format("'nodes': [{{'name': 'Card', 'mesh': 0, 'scale': [{}, 1, 1]}}], 'meshes': "
                    "[{{'primitives': [{{'material': 0, 'attributes': {{{}}}}}]}}], 'materials': "
                    "[{{'pbrMetallicRoughness': {{{}}}, 'extensions': {{'KHR_materials_unlit': {{}}}}}}]{}",
                    width, square, paint, maps));
}

/// The editor in a project that has a model, a texture, a script and a second scene.
struct Browsing : Driver {
    explicit Browsing(const std::string& entities)
        : Driver(entities, builtinSchema(),
                 {{"card.glb", cardModel()},
                  {"red.png", pngOf({0xff0000ff})},
                  {"a.lua", "return {}"},
                  {"props/other.scene.json", sceneText(kPoster)},
                  {"diorama.json", jsonText("{'diorama': 1}")}}) {}

    QListView& tiles() const { return find<QListView>("assets"); }
    AssetModel& model() const { return *static_cast<AssetModel*>(tiles().model()); }
    QPoint tileOf(const std::string& path) const {
        return tiles().visualRect(model().indexOf(path)).center();
    }

    void dragTile(const std::string& path, QWidget& to, QPoint place) {
        dragAndDrop(*tiles().viewport(), tileOf(path), to, place);
        waitForAssets();
    }

    float widthOf(const std::string& label) {
        return world().system<Meshes>()->modelOf(world().find(idOf(label)))->bounds.size().x;
    }
};

/// As a file manager does, which would delete the file if the drop were taken as a move.
inline void dropFromDesktop(const fs::path& file, QWidget& widget, QPoint place) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(pathToQt(file))});
    QDragEnterEvent enter(place, Qt::MoveAction | Qt::CopyAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent drop(place, Qt::MoveAction | Qt::CopyAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(&widget, &enter);
    QApplication::sendEvent(&widget, &drop);

    QCOMPARE(drop.dropAction(), Qt::CopyAction);
    QApplication::processEvents();
}

} // namespace diorama
