# FreeType for TrueType and OpenType outlines alone, and HarfBuzz over it.

file(CONFIGURE OUTPUT "${made}/include/freetype_modules.h" CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])

# The list of glyph names serves only fonts that have no Unicode map.
file(CONFIGURE OUTPUT "${made}/include/freetype_options.h" CONTENT [[
#include <freetype/config/ftoption.h>
#undef FT_CONFIG_OPTION_ADOBE_GLYPH_LIST
#undef FT_CONFIG_OPTION_MAC_FONTS
#undef FT_CONFIG_OPTION_USE_ZLIB
#undef FT_CONFIG_OPTION_SVG
#undef TT_CONFIG_OPTION_BDF
#undef TT_CONFIG_OPTION_EMBEDDED_BITMAPS
]])

set(freetype autofit/autofit base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem cff/cff
    psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM freetype REPLACE ".+" "freetype/src/\\0.c")
web_library(PkgConfig::fonts SOURCES ${freetype} harfbuzz/src/harfbuzz.cc HEADERS freetype/include harfbuzz/src
    OWN_DEFINES FT2_BUILD_LIBRARY "FT_CONFIG_OPTIONS_H=<freetype_options.h>" "FT_CONFIG_MODULES_H=<freetype_modules.h>"
        HAVE_FREETYPE HB_TINY)
