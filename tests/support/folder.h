#pragma once

#include "assets/files.h"

#include <QTemporaryDir>
#include <map>

namespace diorama {

/// A temporary folder that goes when the test ends.
class Folder {
public:
    /// By path, their contents.
    using Files = std::map<std::string, std::string>;

    fs::path path() const { return folder_.path().toStdString(); }
    fs::path operator/(const std::string& name) const { return path() / name; }

    /// Makes the folders on the way too.
    fs::path write(const std::string& name, std::string_view content) const;
    void writeAll(const Files& files) const;
    std::string read(const std::string& name) const;

private:
    QTemporaryDir folder_;
};

} // namespace diorama
