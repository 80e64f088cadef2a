# diorama_libraries_of(VARIABLE FILE...) lists the shared libraries that programs or plugins need, less those that belong
# to the system: the C and C++ libraries, and whatever talks to its graphics driver, its display or its fonts.
function(diorama_libraries_of variable)
    set(system "ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+|z|E?GL|GLX|GLdispatch|OpenGL|drm|X11|X11-xcb|xcb")
    string(APPEND system "|fontconfig|freetype)\\.so.*")
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${ARGN} PRE_EXCLUDE_REGEXES "^(${system})$"
         RESOLVED_DEPENDENCIES_VAR libraries CONFLICTING_DEPENDENCIES_PREFIX ignored)
    set(${variable} ${libraries} PARENT_SCOPE)
endfunction()
