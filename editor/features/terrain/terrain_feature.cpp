#include "editor/features/terrain/terrain_feature.h"

#include "assets/asset_cache.h"
#include "editor/commands/keep_placement.h"
#include "engine/terrain/terrain_model.h"
#include "serialization/atomic_file.h"

#include <QApplication>
#include <QBuffer>
#include <QFileDialog>

namespace diorama {

namespace {

Preset terrainPreset() {
    constexpr float kRoomToDig = 16;
    Preset preset{.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Terrain"), .policies = {"terrain"}},
                  .icon = "policy-terrain",
                  .hasPlace = false,
                  .menu = QObject::tr("Outdoors")};

    // Its ground is at height 0. Set on whatever the camera looks at, it would bury the level.
    writeTransform(preset.entity, {.position = {0, -kRoomToDig, 0}});

    const Value layers =
        Value::list({Value::object({{"key", "grass"}, {"color", "#6b8f4a"}}),
                     Value::object({{"key", "earth"}, {"color", "#8a7253"}}),
                     Value::object({{"key", "rock"}, {"color", "#807d78"}, {"min_slope", 38}})});
    preset.entity.set(
        componentPath("terrain"),
        Value::object({{"size", roundedValue({128, 80, 128})}, {"level", kRoomToDig}, {"layers", layers}}));
    return preset;
}

std::string heightmapOf(const Raster& heights) {
    QImage image(heights.size().x, heights.size().y, QImage::Format_Grayscale16);
    for (int row = 0; row < image.height(); ++row) {
        const std::span line(reinterpret_cast<std::uint16_t*>(image.scanLine(row)), image.width());
        for (int column = 0; column < image.width(); ++column) {
            line[column] = heights.at({column, row});
        }
    }

    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

Result<Change> exportHeightmap(EntitySource& source, const Value& /*parameters*/) {
    const auto* shape = source.world().get<TerrainShape>(source.world().find(source.current()));
    const std::shared_ptr<const TerrainModel> model = shape != nullptr ? shape->model : nullptr;
    if (!model) {
        return failure("Select a terrain that is live.");
    }

    QFileDialog dialog(QApplication::activeWindow(), QObject::tr("Export Heightmap"),
                       pathToQt(source.world().assets().root() / "heightmap.png"),
                       QObject::tr("PNG images (*.png)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("png");
    if (dialog.exec() != QDialog::Accepted) {
        return Change{.selection = source.selection()};
    }

    const QString file = dialog.selectedFiles().front();
    const auto isThatFile = [&](const fs::path& used) {
        std::error_code error;
        return fs::equivalent(used, file.toStdString(), error);
    };
    if (std::ranges::any_of(source.world().assets().files(), isThatFile)) {
        return failure("The scene itself uses '{}'. Choose another name.", file.toStdString());
    }

    return writeAtomically(file.toStdString(), heightmapOf(model->field().heights)).map([&] {
        Q_EMIT source.notice(QObject::tr("Wrote %1, where white is %2 m. It has the strokes in it, so revert "
                                         "those if you use it as the heightmap.")
                                 .arg(file, QString::number(model->field().size.y)));
        return Change{.selection = source.selection()};
    });
}

} // namespace

void addTerrainEditing(EditorFeature& feature) {
    feature.presets.push_back(terrainPreset());
    feature.commands.push_back({"export-heightmap",
                                QObject::tr("Export &Heightmap…"),
                                QObject::tr("Outd&oors"),
                                {},
                                exportHeightmap});
}

} // namespace diorama
