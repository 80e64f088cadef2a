#include "tests/support/folder.h"

#include <fstream>

namespace diorama {

fs::path Folder::write(const std::string& name, std::string_view content) const {
    fs::path file = path() / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string Folder::read(const std::string& name) const {
    return readFile(path() / name).value_or("(there is no " + name + ")");
}

void Folder::writeAll(const Files& files) const {
    for (const auto& [name, content] : files) {
        write(name, content);
    }
}

} // namespace diorama
