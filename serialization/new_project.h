#pragma once

#include "assets/files.h"
#include "engine/schema/schema.h"

namespace diorama {

/// What a new project can start from. All but the first are projects in examples/templates.
struct ProjectTemplate {
    std::string_view name;
    const char* title;
    const char* summary;
};

inline constexpr std::array kProjectTemplates{
    ProjectTemplate{"empty", "Empty", "a camera, a light and a floor"},
    ProjectTemplate{"first-person", "First person", "a player who walks, jumps and looks round"},
    ProjectTemplate{"third-person", "Third person", "a character with a camera that follows it"}};

/// Makes a project with one scene. It overwrites nothing.
Result<void> createProject(const fs::path& folder, const Schema& schema,
                           std::string_view templateName = kProjectTemplates.front().name);

} // namespace diorama
