#include "editor/panels/assets/new_files.h"

#include "editor/model/text.h"
#include "engine/render/material_feature.h"

#include <QDir>

namespace diorama {
namespace {

constexpr const char* kMaterialTemplate = "{\n  \"diorama\": 1,\n  \"color\": \"#cccccc\"\n}\n";

constexpr const char* kScriptTemplate = R"(local Script = {
  -- Each shows in the inspector, and is self.NAME here.
  properties = {
    speed = { default = 90, unit = "deg/s" },
  },
}

function Script:onStart()
  print(self.entity.name .. " has started")
end

---@param dt number The seconds since the last frame.
function Script:onUpdate(dt)
  self.entity:rotate(0, self.speed * dt, 0)
end

return Script
)";

} // namespace

std::string freePathIn(const fs::path& root, const std::string& folder, const QString& stem,
                       const QString& ending) {
    QString name = stem + ending;
    for (int attempt = 2; QDir(pathToQt(root / folder)).exists(name); ++attempt) {
        name = QString("%1_%2%3").arg(stem, QString::number(attempt), ending);
    }
    return (fs::path(folder) / name.toStdString()).generic_string();
}

Result<std::string> makeNewFile(const fs::path& root, const std::string& folder, NewFile kind) {
    const auto make = [&](const QString& stem, const QString& ending,
                          const char* content) -> Result<std::string> {
        const std::string path = freePathIn(root, folder, stem, ending);
        QFile file(pathToQt(root / path));
        const bool isMade = content == nullptr
                                ? QDir().mkdir(file.fileName())
                                : file.open(QFile::NewOnly) && file.write(content) > 0 && file.flush();
        return isMade ? Result<std::string>(path) : failure("{} cannot be made.", (root / path).string());
    };

    if (kind == NewFile::Folder) {
        return make(QObject::tr("folder"), "", nullptr);
    }
    return kind == NewFile::Script ? make(QObject::tr("script"), ".lua", kScriptTemplate)
                                   : make(QObject::tr("material"), kMaterialSuffix, kMaterialTemplate);
}

} // namespace diorama
