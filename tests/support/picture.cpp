#include "tests/support/picture.h"

#include "tests/support/program.h"

#include <fmt/ranges.h>

namespace diorama {

Picture::Picture(const Names& entities, const std::map<std::string, std::string>& files) {
    const Folder folder;
    writeSquare(folder);
    folder.writeAll(files);
    folder.write("a.scene.json", sceneText(fmt::to_string(fmt::join(entities, ",\n"))));

    const Outcome outcome =
        runDiorama("run a.scene.json --headless --size 100x100 --screenshot a.png --stats -", folder.path());
    warnings = outcome.errors;
    stats = outcome.status == 0 ? json(outcome.out) : throw std::runtime_error(warnings);
    image.load(QString::fromStdString((folder / "a.png").string()));
}

std::string entity(const std::string& policy, const std::string& components) {
    return "{'policies': ['" + policy + "'], 'components': {" + components + "}}";
}

} // namespace diorama
