# CMake and CTest, with the installed toolchain file.

write_project() {
    mkdir 'the source' 'the source/vendor'
    cd 'the source'
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(sums C)
set(CMAKE_C_STANDARD 99)
add_library(sum STATIC sum.c)
target_compile_features(sum PUBLIC c_std_11)
target_compile_options(sum PRIVATE -Wall -Wextra -Werror)
target_include_directories(sum SYSTEM PUBLIC vendor)
add_executable(app app.c)
target_compile_definitions(app PRIVATE "WORDS=\"the sum\"")
target_link_libraries(app PRIVATE sum m)
enable_testing()
add_test(NAME sums COMMAND app 40 -1)
set_tests_properties(sums PROPERTIES PASS_REGULAR_EXPRESSION "the sum is 42")
add_test(NAME status COMMAND app)
set_tests_properties(status PROPERTIES WILL_FAIL TRUE)
END
    echo 'static one = 1;' >vendor/one.h
    echo '#define EXTRA 2' >extra.h
    printf '#include <one.h>\n#include "extra.h"\nint sum(int a, int b) { return a + b + one + EXTRA; }\n' >sum.c
    cat >app.c <<'END'
#include <stdio.h>
int sum(int, int);
int main(int count, char **words) { return count != 3 || printf(WORDS " is %d\n", sum(atoi(words[1]), atoi(words[2]))) < 0; }
END
    cd ..
}

configure() { cmake -B build -DCMAKE_TOOLCHAIN_FILE="$PREFIX/share/elfc/toolchain.cmake" "$@"; }

# A changed header must be noticed too.
build_and_test() {
    cmake --build build
    ctest --test-dir build --output-on-failure --no-tests=error
    cmake --build build >again
    lacks again Building
    echo '#define EXTRA 3' >'the source/extra.h'
    cmake --build build
    exits 8 ctest --test-dir build
}

test_library_program_and_tests() {
    write_project
    configure -S 'the source'
    build_and_test
    [ -f build/libsum.a -a -f build/app.elfos ]
}

test_ninja_and_another_target() {
    write_project
    configure -S 'the source' -G Ninja -DELFC_TARGET=cpm -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_C_FLAGS=-Wall
    build_and_test
    [ -f build/app.com ]
}

test_checks_of_the_platform() {
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(checks C)
include(CheckIncludeFile)
include(CheckSymbolExists)
include(CheckTypeSize)
include(CheckCSourceRuns)
check_include_file(pthread.h THREADS)
check_symbol_exists(__CPM__ stdio.h CPM)
check_symbol_exists(strdup string.h STRDUP)
check_type_size(long LONG)
check_c_source_runs("int main(void) { return 0; }" RUNS)
find_library(HOST_LIBRARY m)
message(STATUS "found: ${CMAKE_SIZEOF_VOID_P} ${CMAKE_C_BYTE_ORDER},${THREADS},${CPM},${STRDUP},${LONG},${RUNS},${HOST_LIBRARY}")
END
    (export ELFC_TARGET=cpm && configure >out)
    has out 'found: 2 LITTLE_ENDIAN,,1,1,4,1,HOST_LIBRARY-NOTFOUND'
    has build/CMakeCache.txt ELFC_TARGET:STRING=cpm
}

test_board_and_assembly() {
    cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.20)
project(rom C ASM)
add_executable(rom main.c seven.s)
enable_testing()
add_test(NAME rom COMMAND rom)
set_tests_properties(rom PROPERTIES PASS_REGULAR_EXPRESSION "^7")
END
    printf 'target = barez80\nCRT_ROM_SIZE = 0x800\n' >my.board
    printf '\t.area _CODE\n_seven::\n\tld a,#0x37\n\tret\n' >seven.s
    printf '#include <stdio.h>\nchar seven(void);\nint main(void) { putchar(seven()); }\n' >main.c
    configure -DELFC_BOARD=my.board
    cmake --build build
    ctest --test-dir build --output-on-failure --no-tests=error
    [ $(wc -c <build/rom.bin) = 2048 ]
}

test_wrong_target() {
    echo 'project(none C)' >CMakeLists.txt
    fails configure -DELFC_TARGET=cmp
    has messages "unknown target 'cmp'"
}
