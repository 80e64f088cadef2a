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

set(freetype autofit/autofit base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem cff/cff gzip/ftgzip
    psaux/psaux pshinter/pshinter psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM freetype REPLACE ".+" "freetype/src/\\0.c")
web_library(PkgConfig::fonts SOURCES ${freetype} harfbuzz/src/harfbuzz.cc HEADERS freetype/include harfbuzz/src
    OWN_DEFINES FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>"
        HAVE_FREETYPE HB_TINY)
target_link_libraries(web_PkgConfig__fonts PRIVATE ZLIB::ZLIB)
