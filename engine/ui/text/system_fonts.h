#pragma once

#include "engine/ui/text/face.h"

namespace diorama {

/// The fonts of the player's own system, for letters that a game's fonts lack.
class SystemFonts {
public:
    /// The library must outlive it.
    explicit SystemFonts(const FreeType& library);
    SystemFonts(const SystemFonts&) = delete;
    SystemFonts& operator=(const SystemFonts&) = delete;
    ~SystemFonts();

    /// Null if no font has that letter. It may take long.
    GlyphSource* find(char32_t letter);

private:
    struct Open;
    std::unique_ptr<Open> open_;
};

} // namespace diorama
