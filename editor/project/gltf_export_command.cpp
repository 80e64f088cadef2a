#include "editor/project/gltf_export_command.h"

#include "assets/gltf/glb_writer.h"
#include "editor/widgets/questions.h"
#include "serialization/gltf/gltf_export.h"
#include <QFileDialog>

namespace diorama {

void GltfExportCommand::ask(bool selectionOnly) {
    const EntitySource& source = *host_.source();
    const Ids ids = selectionOnly ? source.selection() : Ids();
    if (selectionOnly && ids.empty()) {
        Q_EMIT host_.source().notice(tr("Select the entities to export first."));
        return;
    }

    const World& world = source.world();
    QString name =
        ids.size() == 1 ? toQt(world.label(world.find(ids.front()))) : host_.titleOf(host_.document());
    QFileDialog dialog(&window_, selectionOnly ? tr("Export Selection as glTF") : tr("Export as glTF"),
                       lastFolder_.isEmpty() ? host_.startFolder() : lastFolder_, tr("Binary glTF (*.glb)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("glb");
    dialog.selectFile(name.remove(kSceneSuffix).replace('/', '_') + ".glb");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }

    const QString file = dialog.selectedFiles().front();
    lastFolder_ = QFileInfo(file).path();
    if (const Result<void> written = write(file.toStdString(), ids); !written) {
        showMessage(window_, tr("Nothing was exported."), toQt(written.error()));
        return;
    }

    const bool isIncomplete = host_.source()->world().hasInitFailures();
    Q_EMIT host_.source().notice(
        tr("Exported to %1.").arg(file) +
        (isIncomplete ? " " + tr("What has an error in Problems is missing from it.") : QString()));
}

Result<void> GltfExportCommand::exportTo(const fs::path& file) {
    if (std::error_code error; fs::exists(file, error) && !isExportedGlb(readFile(file).value_or(""))) {
        return failure("'{}' exists, and is no earlier export; choose another name", file.string());
    }
    return write(file, {});
}

Result<void> GltfExportCommand::write(const fs::path& file, const Ids& ids) {
    if (extensionOf(file) != ".glb") {
        return failure("the name '{}' must end in .glb", file.filename().string());
    }

    host_.document().finishLoadingAssets();

    const World& world = host_.source()->world();
    std::vector<Entity> entities;
    for (const std::string& id : ids) {
        entities.push_back(world.find(id));
    }
    return exportGltf(world, file, entities);
}

} // namespace diorama
