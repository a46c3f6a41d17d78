# CMake's toolchain file for elfc; docs/build-tools.md describes it. It needs CMake 3.20.
#
#     cmake -B build --toolchain PREFIX/share/elfc/toolchain.cmake -DELFC_TARGET=cpm

set(ELFC_TARGET "" CACHE STRING "elfc's --target; by default the board's, that of the environment, or elfos")
set(ELFC_CPU "" CACHE STRING "elfc's --cpu")
set(ELFC_BOARD "" CACHE STRING "elfc's --board: a name, or a file in the source folder")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES ELFC_COMPILER ELFC_TARGET ELFC_CPU ELFC_BOARD)

get_filename_component(elfc_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
find_program(ELFC_COMPILER elfc PATHS "${elfc_prefix}/bin" "${elfc_prefix}" NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# Commands run in other folders.
if(ELFC_BOARD AND EXISTS "${CMAKE_SOURCE_DIR}/${ELFC_BOARD}" AND NOT IS_DIRECTORY "${CMAKE_SOURCE_DIR}/${ELFC_BOARD}")
    set(ELFC_BOARD "${CMAKE_SOURCE_DIR}/${ELFC_BOARD}")
endif()
set(elfc_options)
foreach(elfc_option target cpu board)
    string(TOUPPER "ELFC_${elfc_option}" elfc_variable)
    if(${elfc_variable})
        list(APPEND elfc_options "--${elfc_option}=${${elfc_variable}}")
    endif()
endforeach()

execute_process(COMMAND "${ELFC_COMPILER}" ${elfc_options} --print-target
    OUTPUT_VARIABLE elfc_facts ERROR_VARIABLE elfc_error)
if(NOT elfc_facts MATCHES "target=([^\n]*)\ncpu=([^\n]*)\nsuffix=([^\n]*)\n")
    message(FATAL_ERROR "${elfc_error}")
endif()
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR "${CMAKE_MATCH_2}")
# CMake 3.20 looks for the programs of its own checks without the suffix.
get_property(elfc_is_check GLOBAL PROPERTY IN_TRY_COMPILE)
if(NOT elfc_is_check)
    set(CMAKE_EXECUTABLE_SUFFIX_C "${CMAKE_MATCH_3}")
    set(CMAKE_EXECUTABLE_SUFFIX_ASM "${CMAKE_MATCH_3}")
endif()
# The build must not depend on the environment in which it later runs.
if(NOT ELFC_TARGET)
    set_property(CACHE ELFC_TARGET PROPERTY VALUE "${CMAKE_MATCH_1}")
    list(PREPEND elfc_options "--target=${CMAKE_MATCH_1}")
endif()

# Unlike CMAKE_C_FLAGS, these cannot be lost when a user sets flags.
add_compile_options(${elfc_options})
add_link_options(${elfc_options})
set(CMAKE_CROSSCOMPILING_EMULATOR "${ELFC_COMPILER}" ${elfc_options} --run --)

foreach(elfc_language C ASM)
    set(CMAKE_${elfc_language}_COMPILER "${ELFC_COMPILER}")
    set(CMAKE_${elfc_language}_COMPILER_ID ELFC)
    set(CMAKE_${elfc_language}_COMPILER_ID_RUN TRUE)
    set(CMAKE_INCLUDE_SYSTEM_FLAG_${elfc_language} "-isystem ")
    set(CMAKE_DEPFILE_FLAGS_${elfc_language} "-MD -MQ <DEP_TARGET> -MF <DEP_FILE>")
    set(CMAKE_${elfc_language}_DEPFILE_FORMAT gcc)
    set(CMAKE_${elfc_language}_DEPENDS_USE_COMPILER TRUE)
    set(CMAKE_${elfc_language}_COMPILE_OPTIONS_WARNING_AS_ERROR -Werror)
endforeach()
set(CMAKE_C_LINKER_WRAPPER_FLAG "-Wl,")
set(CMAKE_C_LINKER_WRAPPER_FLAG_SEP ",")

# One language serves for all of these standards, so none needs an option.
set(CMAKE_C_STANDARD_DEFAULT "")
set(CMAKE_C_COMPILE_FEATURES c_std_90 c_std_99 c_std_11 c_std_17
    c_function_prototypes c_restrict c_static_assert c_variadic_macros)

set(CMAKE_C_FLAGS_DEBUG_INIT "-O0")
set(CMAKE_C_FLAGS_RELEASE_INIT "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_RELWITHDEBINFO_INIT "-O2 -DNDEBUG")
set(CMAKE_C_FLAGS_MINSIZEREL_INIT "-Os -DNDEBUG")

# Keeps find_library and its kin from the host's libraries.
list(APPEND CMAKE_FIND_ROOT_PATH "${elfc_prefix}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(elfc_kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${elfc_kind} ONLY)
endforeach()
