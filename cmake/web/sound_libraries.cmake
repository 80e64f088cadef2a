# libsndfile with its codecs. OpenAL is Emscripten's own, which plays through Web Audio.

web_library(xiph::ogg SOURCES libogg/src/*.c)
web_library(xiph::vorbis SOURCES libvorbis/lib/*.c EXCEPT "/(barkmel|psytune|tone|misc)\\.c$"
    HEADERS libvorbis/include libvorbis/lib)
web_library(xiph::flac SOURCES flac/src/libFLAC/*.c EXCEPT "intrin|metadata_iterators"
    HEADERS flac/include flac/src/libFLAC/include
    OWN_DEFINES FLAC__HAS_OGG=1 FLAC__NO_ASM HAVE_LROUND=1 HAVE_STDINT_H HAVE_SYS_PARAM_H "PACKAGE_VERSION=\"\"")
web_library(xiph::opus SOURCES opus/src/*.c opus/celt/*.c opus/silk/*.c opus/silk/float/*.c EXCEPT "demo|compare"
    HEADERS opus/include opus/celt opus/silk opus/silk/float OWN_DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINT HAVE_LRINTF)
file(CREATE_LINK "${from}/opus/include" "${made}/include/opus" SYMBOLIC)

block()
    foreach(feature COMPILER_IS_GCC CPU_IS_LITTLE_ENDIAN HAVE_EXTERNAL_XIPH_LIBS HAVE_DECL_S_IRGRP HAVE_INTTYPES_H HAVE_LRINT
            HAVE_LRINTF HAVE_SSIZE_T HAVE_STDBOOL_H HAVE_STDINT_H HAVE_SYS_TYPES_H HAVE_UNISTD_H)
        set(${feature} ON)
    endforeach()
    configure_file("${from}/libsndfile/src/config.h.cmake" "${made}/sndfile/config.h")
endblock()

web_library(PkgConfig::sound
    SOURCES libsndfile/src/*.c libsndfile/src/ALAC/*.c libsndfile/src/G72x/*.c libsndfile/src/GSM610/*.c
    EXCEPT "(/test_[a-z0-9_]+|_test|windows)\\.c$" HEADERS libsndfile/include
    OWN_DEFINES SIZEOF_INT64_T=8 SIZEOF_LONG=4 SIZEOF_OFF_T=8 SIZEOF_WCHAR_T=4)
target_include_directories(web_PkgConfig__sound PRIVATE "${made}/sndfile" "${from}/libsndfile/src")
target_link_libraries(web_PkgConfig__sound PRIVATE xiph::flac xiph::ogg xiph::opus xiph::vorbis INTERFACE openal)
