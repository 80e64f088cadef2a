#pragma once

#include "serialization/game.h"
#include "tests/support/samples.h"

#include <map>

namespace diorama {

/// A project of a few files, whose main scene is loaded and ready to step.
class Playing {
public:
    using Files = std::map<std::string, std::string>;

    /// Files in plugins/ are the project's plugins.
    Playing(const std::string& entities, const Files& files, const Schema& schema = builtinSchema());

    /// Throws if the scene did not load.
    World& world() const;
    Entity operator[](std::string_view id) const { return world().find(id); }

    /// Steps tenths of a second, and gives what was printed since the last call.
    Names run(int frames = 1);
    /// All that loading and running have reported, with paths from the project's root.
    std::string problems() const;
    /// Runs a frame, and gives what was printed, and then any problems as one more line.
    Names runAndReport();
    /// As when a text editor saves it.
    void rewrite(const std::string& path, const std::string& text) const;

    Folder folder;

private:
    Names printed_;
    Diagnostics diagnostics_;
    std::unique_ptr<Game> game_;
};

/// An entity with that id and name, and a script from each source.
std::string scripted(const std::string& id, const Names& sources, const std::string& properties = "{}");

/// A script with one callback. `body` is on its second line.
std::string scriptWith(const std::string& callback, const std::string& body);

} // namespace diorama
