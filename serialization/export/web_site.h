#pragma once

#include "serialization/export/export_folder.h"
#include "serialization/installation.h"

namespace diorama {

/// The static site that plays a game: its page, the web player, and the game's files packed into one.
Result<ExportContents> webSiteOf(const ExportContents& game, const Player& player, std::string_view title);

} // namespace diorama
