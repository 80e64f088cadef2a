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

# A game only reads, and only WAV, Ogg and FLAC. Weak references keep the encoders from being linked, and the other
# formats answer that they are unknown. That makes the download a tenth smaller.
set(encoders FLAC__stream_encoder_delete FLAC__stream_encoder_finish FLAC__stream_encoder_init_stream
    FLAC__stream_encoder_new FLAC__stream_encoder_process_interleaved FLAC__stream_encoder_set_bits_per_sample
    FLAC__stream_encoder_set_channels FLAC__stream_encoder_set_compression_level FLAC__stream_encoder_set_metadata
    FLAC__stream_encoder_set_sample_rate FLAC__StreamEncoderInitStatusString
    opus_multistream_encode_float opus_multistream_encoder_ctl opus_multistream_encoder_destroy
    opus_multistream_surround_encoder_create opus_multistream_encoder_create
    vorbis_analysis vorbis_analysis_blockout vorbis_analysis_buffer vorbis_analysis_headerout vorbis_analysis_init
    vorbis_analysis_wrote vorbis_bitrate_addblock vorbis_bitrate_flushpacket vorbis_encode_init_vbr)
list(TRANSFORM encoders REPLACE ".+" "#pragma weak \\0")
list(JOIN encoders "\n" encoders)
file(CONFIGURE OUTPUT "${made}/sndfile/no_encoders.h" CONTENT "${encoders}\n")

set(formats aiff au avr caf dwd htk ircam mat4 mat5 mpc2k nist paf pvf raw rx2 sd2 sds svx txw voc w64 wve xi)
list(JOIN formats "|" left_out)
list(TRANSFORM formats REPLACE ".+" "int \\0_open(SF_PRIVATE* file) { return SFE_BAD_OPEN_FORMAT@end@ }")
list(JOIN formats "\n" formats)
set(end ";")
file(CONFIGURE OUTPUT "${made}/sndfile/no_formats.c" CONTENT "#include <common.h>\n${formats}\n")

web_library(PkgConfig::sound
    SOURCES libsndfile/src/*.c libsndfile/src/G72x/*.c libsndfile/src/GSM610/*.c "${made}/sndfile/no_formats.c"
    EXCEPT "(/test_[a-z0-9_]+|_test|/(${left_out}|alac|windows))\\.c$" HEADERS libsndfile/include
    OWN_DEFINES SIZEOF_INT64_T=8 SIZEOF_LONG=4 SIZEOF_OFF_T=8 SIZEOF_WCHAR_T=4)
target_compile_options(web_PkgConfig__sound PRIVATE "SHELL:-include no_encoders.h")
target_include_directories(web_PkgConfig__sound PRIVATE "${made}/sndfile" "${from}/libsndfile/src")
target_link_libraries(web_PkgConfig__sound PRIVATE xiph::flac xiph::ogg xiph::opus xiph::vorbis INTERFACE openal)
