#pragma once

#include "engine/world/mirror.h"
#include "serialization/project.h"

namespace diorama {

/// The checks of a project's editor plugins, for one scene. They can only read it.
class ProjectRules {
public:
    /// The World and its mirror must outlive it.
    ProjectRules(const Project& project, const World& world, const Mirror& mirror);
    ~ProjectRules();

    /// What is wrong with the plugins, and what their checks find. A check that fails is not run again.
    Diagnostics check();

    /// The project paths of the plugins, and of the modules that they asked for.
    Names files() const;

private:
    class Lua;

    /// Null if the project has no editor plugins.
    std::unique_ptr<Lua> lua_;
};

} // namespace diorama
