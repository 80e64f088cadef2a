#include "tests/support/playing.h"
#include "serialization/json/json_writer.h"

#include <fmt/ranges.h>

#include <utility>

namespace diorama {

Playing::Playing(const std::string& entities, const Files& files, const Schema& schema) {
    Names plugins;
    for (const auto& [path, text] : files) {
        folder.write(path, text);
        if (path.starts_with("plugins/")) {
            plugins.push_back(path);
        }
    }

    if (!std::filesystem::exists(folder.path() / "diorama.json")) {
        folder.write("diorama.json", jsonDocument(Value::object({{"plugins", Value::texts(plugins)}}), 1));
    }
    folder.write("main.scene.json", sceneText(entities));

    const WorldServices services{
        .print = [this](std::string_view text, const Diagnostic& /*place*/) { printed_.emplace_back(text); },
        .report = [this](const Diagnostic& diagnostic) { diagnostics_.push_back(diagnostic); }};
    Diagnostics loading;
    game_ = loadGame(schema, resolveTarget(folder.path(), loading).value(), services, loading);
    diagnostics_.insert(diagnostics_.begin(), loading.begin(), loading.end());
}

World& Playing::world() const {
    return game_ ? game_->world() : throw std::runtime_error(problems());
}

Names Playing::run(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        world().step(0.1);
    }
    return std::exchange(printed_, {});
}

std::string Playing::problems() const {
    return QString::fromStdString(textOf(diagnostics_)).remove((folder / "").c_str()).toStdString();
}

Names Playing::runAndReport() {
    Names lines = run();
    if (!problems().empty()) {
        lines.push_back(problems());
    }
    return lines;
}

void Playing::rewrite(const std::string& path, const std::string& text) const {
    folder.write(path, text);
    world().onFilesChanged({path});
}

std::string scripted(const std::string& id, const Names& sources, const std::string& properties) {
    Names items;
    for (const std::string& source : sources) {
        items.push_back(fmt::format("{{'source': '{}', 'properties': {}}}", source, properties));
    }
    return fmt::format(
        "{{'id': '{0}', 'name': '{0}', 'policies': ['light', 'script'], 'components': {{'script': [{1}]}}}}",
        id, fmt::join(items, ", "));
}

std::string scriptWith(const std::string& callback, const std::string& body) {
    return "local S = {} function S:" + callback + "(dt)\n" + body + "\nend return S";
}

} // namespace diorama
