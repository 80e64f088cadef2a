#include "editor/commands/clipboard.h"

#include "editor/commands/copying.h"
#include "editor/commands/operations.h"
#include "editor/model/text.h"
#include "serialization/json/json_reader.h"
#include "serialization/json/json_writer.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"

#include <QClipboard>
#include <QGuiApplication>

namespace diorama {
namespace {

SourceMap clipboardText() {
    return {QObject::tr("clipboard").toStdString(), QGuiApplication::clipboard()->text().toStdString()};
}

} // namespace

void copyEntities(const EntitySource& source, const Ids& ids) {
    const Scene copied = sceneOfEntities(source, topmostOf(source.world(), ids), glm::mat4(1));
    QGuiApplication::clipboard()->setText(toQt(writeScene(copied, source.world().schema())));
}

void pasteEntities(EntitySource& source) {
    Diagnostics diagnostics;
    if (const std::optional<SceneFile> file = readScene(clipboardText(), source.world().schema(), diagnostics,
                                                        [&] { return source.newId(); })) {
        Operations(source).paste(file->scene);
    } else {
        Q_EMIT source.notice(
            QObject::tr("There are no entities to paste (%1)").arg(toQt(diagnostics.front().text())));
    }
}

void copyComponent(const EntitySource& source, const std::string& id, const std::string& component) {
    const Value values = source.authored(id).components[component];
    QGuiApplication::clipboard()->setText(toQt(jsonDocument(Value::object({{component, values}}), 1)));
}

std::optional<Value> copiedComponent(const std::string& component) {
    Diagnostics diagnostics;
    const Value copied = readJson(clipboardText(), diagnostics).value_or(Value());
    return copied.find(component) != nullptr ? std::optional(copied[component]) : std::nullopt;
}

} // namespace diorama
